/** @import { Scene } from "./scene.js" */

import { stackHeight } from "./scene.js";

const DANGER_HEIGHT = 15;
const LAST_PIECES = [5, 1];
const LAST_MS = 10000;
export const SHOWN_MS = 2400;
// Also what keeps the banner from changing three times in a second.
const HELD_MS = 700;

/** The weightiest first. */
const KINDS = /** @type {const} */ ([
  "result",
  "leader",
  "overtake",
  "quad",
  "pieces",
  "seconds",
  "danger",
]);

/** @typedef {{kind: typeof KINDS[number], name?: string, other?: string, count?: number, points?: number}} Moment */

/**
 * The one thing, if any, that is worth telling about a step from one scene to the next.
 * @param {Scene} before
 * @param {Scene} after
 * @returns {Moment | null}
 */
export function momentBetween(before, after) {
  const [then, now] = [before.state, after.state];
  if (!then || !now || then.turn !== now.turn || !after.player) return null;
  const { name } = after.player;
  if (now.phase === "over") {
    return then.phase === "over" ? null : { kind: "result", name, points: now.score };
  }
  // A head start that the host changes is no overtaking.
  const passed = after.rows.filter(
    ({ live, against }) =>
      !live &&
      against !== null &&
      after.total > against &&
      after.total - (now.score - then.score) <= against,
  );
  if (passed.length) {
    const leads = after.rows.every((row) => row.live || row.rank !== 1);
    return { kind: leads ? "leader" : "overtake", name, other: passed[0].name };
  }
  if (now.placed > then.placed) {
    if (now.lines - then.lines >= 4 && now.cleared.length === 4) return { kind: "quad" };
    const limit = now.piece_limit || Infinity;
    if (LAST_PIECES.some((left) => limit - then.placed > left && limit - now.placed <= left)) {
      return { kind: "pieces", count: limit - now.placed };
    }
  }
  const warnAt = (now.time_limit || Infinity) - LAST_MS;
  if (then.time < warnAt && now.time >= warnAt) return { kind: "seconds" };
  const towers = stackHeight(then.board) < DANGER_HEIGHT && stackHeight(now.board) >= DANGER_HEIGHT;
  return towers ? { kind: "danger" } : null;
}

/**
 * There is no queue: a moment that does not take the banner at once is dropped.
 * @param {Moment} moment
 * @param {Moment | null} shown
 * @param {number} shownFor
 */
export function takesOver(moment, shown, shownFor) {
  if (!shown || shownFor >= SHOWN_MS || moment.kind === "result") return true;
  return shownFor >= HELD_MS && KINDS.indexOf(moment.kind) <= KINDS.indexOf(shown.kind);
}
