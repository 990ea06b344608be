/** @import { Scene } from "./scene.js" */

import { DANGER_HEIGHT } from "./moments.js";
import { stackHeight } from "./scene.js";

const CLOSING_SHARE_OF_PIECES = 0.2;
const CLOSING_MS = 20000;

/** @type {(state: ScreenState, isAlone: boolean) => boolean} */
function isNearItsEnd({ piece_limit: pieces, time_limit: limit, placed, time, board }, isAlone) {
  if (pieces && pieces - placed <= CLOSING_SHARE_OF_PIECES * pieces) return true;
  if (limit && limit - time <= CLOSING_MS) return true;
  // Among eight, somebody's stack is always high.
  return isAlone && stackHeight(board) >= DANGER_HEIGHT;
}

/** @type {(scene: Scene) => import("../music/pieces.js").Mood} What the music should be. */
export function moodOf({ wells, detail: { party } }) {
  const playing = wells.filter(({ state }) => state && state.phase === "playing");
  if (!playing.length) return "waiting";
  if (party && party.round) return party.round.music;
  return playing.some(({ state }) => state && isNearItsEnd(state, playing.length === 1))
    ? "hurry"
    : "play";
}
