// The page for today's round, a practice challenge, or Beat this.

import { all, one, pageData, setText } from "../browser/dom.js";
import { CLOSE } from "../network/link.js";
import { TurnClock } from "../board/turn-clock.js";
import { setUpPlayingAlone } from "./alone.js";
import { announce } from "../play/panels.js";
import { Rival } from "./rival.js";

/** @type {PlayPage} */
const page = pageData();
const { session } = setUpPlayingAlone(page, onChange, onResult);
const clock = new TurnClock();
const rival = page.rival && new Rival(page.rival, page.geometry);

function onChange() {
  const { state, status } = session;
  // The day has turned, or the rival is gone. The page that leads here says which.
  if (typeof status === "object" && status.code === CLOSE.turnChanged) {
    location.replace(/** @type {HTMLAnchorElement} */ (one("#back")).href);
  }
  if (!state) return;
  clock.follow(state, session.phase === "playing");
  rival?.follow(state, session.phase === "playing");
  for (const left of all("#pieces-left")) setText(left, (state.piece_limit ?? 0) - state.placed);
  for (const part of all("[data-counts]")) part.hidden = part.dataset.counts !== `${state.counts}`;
}

/** @param {State} state */
function onResult({ score }) {
  const words = ngettext("Game over. %(score)s point.", "Game over. %(score)s points.", score);
  announce(interpolate(words, { score }, true));
  return rival?.verdictOn(score) ?? "";
}
