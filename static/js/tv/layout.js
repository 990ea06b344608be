// What lies around the wells and the ranking: the layout, the headings and who is next.

import { one, setText, show } from "../browser/dom.js";
import { layOutWells } from "./frame.js";
import { hasACrowd } from "./scene.js";

/** The night's screen code. Empty on a club's screen between two nights. */
export const screenCode = () => one(".join span").textContent;

export function layOutForWaiting() {
  setView("waiting");
  show("title", gettext("Waiting for the next contest"));
}

/** @type {(standings: Standings, look: string, hasCard: boolean) => void} */
export function layOutForContest(standings, look, hasCard) {
  const { detail, finished } = standings;
  document.body.dataset.look = look;
  document.body.classList.toggle("in-teams", detail.teams.length > 0);
  if (hasCard) setView("card", 0, detail.is_a_crowd && detail.warm_up);
  else setView(finished ? "finished" : "playing", detail.wells.length, hasACrowd(detail));
  show("ranking-title", finished && !detail.heat ? gettext("Final results") : gettext("Standings"));
  show("title", titleOf(standings));
  show("invitation", detail.may_join ? gettext("Join in") : gettext("Watch along"));
  setText(one("#next-player bdi"), detail.next_player || "");
  one("#next-player").hidden = !detail.next_player;
}

export function layOutForNightsEnd() {
  setView("closed");
  show("ranking-title", gettext("The final table"));
  show("title", gettext("The night is over"));
  show("invitation", gettext("Results and replays"));
}

/** @type {(view: string, wells?: number, hasMarks?: boolean) => void} */
function setView(view, wells = 0, hasMarks = false) {
  const { classList, dataset } = document.body;
  dataset.view = view;
  classList.toggle("together", wells > 1);
  dataset.wells = String(wells);
  classList.toggle("crowd", hasMarks);
  layOutWells();
  if (!wells) one("#next-player").hidden = true;
}

/** @param {Standings} standings */
function titleOf({ detail, finished }) {
  const leftOut = detail.left_out.map((round) =>
    interpolate(gettext("%(round)s left out"), { round }, true),
  );
  const stage = finished && !detail.heat ? gettext("Final results") : detail.stage;
  if (detail.party && !finished) return stage || detail.title;
  return [detail.title, stage, ...leftOut].filter(Boolean).join(" · ");
}
