// A game's own page: plain rounds, at a speed that the player chooses, against their best.

import { all, one, pageData, show } from "../browser/dom.js";
import { forgetLesson } from "../lesson/teacher.js";
import { isFreshVisit, setUpPlayingAlone } from "./alone.js";
import { setUpMenu } from "./menu.js";
import { announce, ask } from "../play/panels.js";
import { RaceAgainstBest, meaningOf } from "./progress.js";
import { SpeedChoice } from "./speed.js";

/** @type {PlayPage} */
const page = pageData();
let needsEmptyWell = Boolean(page.lesson) && isFreshVisit;
if (needsEmptyWell) forgetLesson();
const { session, board, panels } = setUpPlayingAlone(page, onChange, onResult);
const closeMenu = setUpMenu(
  () => session.pause("settings"),
  () => panels.focus(),
);
const speedChoice = new SpeedChoice(session, page.speedLabels);
const race = document.querySelector("#lead") && new RaceAgainstBest(page.preferences);

/** @param {State} state */
const beatsBest = (state) => state.score > (state.best ?? 0);

/** @param {State | null} before */
function onChange(before) {
  const { state } = session;
  speedChoice.update(before);
  if (!state || state === before) return;
  if (needsEmptyWell && state.placed) emptyTheWell(state);
  needsEmptyWell = false;
  if (state.placed || state.phase === "over") all("#offer-lesson")[0]?.remove();
  for (const offer of all("#offer-lesson")) offer.hidden = state.phase !== "playing";
  if (session.running && (state.phase !== before?.phase || state.session !== before.session)) {
    closeMenu();
  }
  race?.update(state);
  show("best", Math.max(state.best ?? 0, state.score));
  if (state.session === before?.session && state.best && beatsBest(state) && !beatsBest(before)) {
    board.callOut(gettext("New best!"));
    announce(gettext("New best!"));
  }
}

/**
 * Starts a new round for the lesson. It asks first if the saved round has cleared a row.
 * @param {State} state
 */
async function emptyTheWell({ lines }) {
  if (!lines || (await ask("#confirm-end"))) session.startNew();
}

/** @param {State} state */
function onResult(state) {
  const { score } = state;
  one("#new-best").hidden = !beatsBest(state);
  const words = beatsBest(state)
    ? ngettext(
        "Game over. %(score)s point. New best!",
        "Game over. %(score)s points. New best!",
        score,
      )
    : ngettext("Game over. %(score)s point.", "Game over. %(score)s points.", score);
  announce(interpolate(words, { score }, true));
  return meaningOf(state);
}

one("#settings").addEventListener("change", () => race?.show());
