// Picks the moments that the screen announces, such as a new leader or the last piece.

/** @import { Scene } from "./scene.js" */

import { boosted } from "../browser/dom.js";
import { barOf, stackHeight } from "./scene.js";

export const DANGER_HEIGHT = 15;
const LAST_PIECES = [5, 1];
const LAST_MS = 10000;
export const SHOWN_MS = 2400;
// Also what keeps the banner from changing three times in a second.
const HELD_MS = 700;

/** The kinds of moment, the most important first. */
const KINDS = /** @type {const} */ ([
  "result",
  "bar",
  "record",
  "leader",
  "overtake",
  "finish",
  "quad",
  "pieces",
  "seconds",
  "danger",
  "welcome",
]);

/** @typedef {{kind: typeof KINDS[number], name?: string, other?: string, count?: number, points?: number, isRecord?: boolean, words?: string}} Moment */

/**
 * The one thing, if any, that is worth telling about a step from one scene to the next.
 * @param {Scene} before
 * @param {Scene} after
 * @returns {Moment | null}
 */
export function momentBetween(before, after) {
  const [was, is] = [before, after].map(barOf);
  if (was && is && was.rows < was.target && is.rows >= is.target) return { kind: "bar" };
  if (after.wells.length > 1) return momentInGroup(before, after);
  const [well] = after.wells;
  const [then, now] = well ? [stateIn(before, well.turn), well.state] : [];
  if (!then || !now) return null;
  const { name } = well.player;
  if (now.phase === "over") {
    return then.phase === "over" ? null : { kind: "result", name, ...outcomeOf(now, after) };
  }
  if (breaksRecord(then, now, after)) return { kind: "record", name };
  // A head start that the host changes is no overtaking.
  const passed = after.rows.filter(
    ({ live, against }) =>
      !live &&
      against !== null &&
      well.total > against &&
      well.banked + boosted(then.score, well.boost) <= against,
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
  if (isRunningOut(then, now)) return { kind: "seconds" };
  const towers = stackHeight(then.board) < DANGER_HEIGHT && stackHeight(now.board) >= DANGER_HEIGHT;
  return towers ? { kind: "danger" } : null;
}

/**
 * The moment to announce when several play at once: only what concerns the whole room.
 * @type {(before: Scene, after: Scene) => Moment | null}
 */
function momentInGroup(before, after) {
  const [led, leads] = [before, after].map(soleLeader);
  const steps = after.wells.map(({ turn, state, player }) => ({
    then: stateIn(before, turn),
    now: state,
    player,
  }));
  for (const { then, now, player } of steps) {
    if (!then || !now) continue;
    const { name, entrant } = player;
    if (now.phase === "over" && then.phase !== "over" && !after.detail.is_a_crowd) {
      return { kind: "finish", name, ...outcomeOf(now, after) };
    }
    if (breaksRecord(then, now, after)) return { kind: "record", name };
    // Until rows are cleared, the lead changes with every drop.
    const cleared = now.lines > then.lines;
    if (cleared && leads === entrant && led !== entrant) return { kind: "leader", name };
  }
  const first = steps.find(({ now }) => now && now.phase === "playing");
  const late = first && first.then && first.now && isRunningOut(first.then, first.now);
  return late ? { kind: "seconds" } : null;
}

/** @type {(state: ScreenState, scene: Scene) => Partial<Moment>} A warm-up has no score to tell. */
const outcomeOf = (state, scene) =>
  state.warm_up && !state.challenge
    ? {}
    : {
        points: boosted(state.score, state.boost),
        ...(holdsRecord(state, scene) && { isRecord: true }),
      };

/** @type {(state: ScreenState, scene: Scene) => boolean} */
function holdsRecord({ score, turn }, { detail: { club }, wells }) {
  if (!club || club.record === null || score <= club.record) return false;
  return wells.every(({ state }) => !state || state.turn === turn || state.score < score);
}

/** @type {(then: ScreenState, now: ScreenState, scene: Scene) => boolean} */
function breaksRecord(then, now, scene) {
  const { club } = scene.detail;
  return holdsRecord(now, scene) && then.score <= Number(club && club.record);
}

/** @type {(moment: Moment | null, scene: Scene) => boolean} A lead may be lost again at once. */
export const isOvertaken = (moment, { rows }) =>
  Boolean(moment && moment.kind === "leader") &&
  !rows.some(({ name, rank }) => moment && name === moment.name && rank === 1);

/** @param {Scene} scene */
function soleLeader({ rows }) {
  const leaders = rows.filter((row) => row.rank === 1);
  return leaders.length === 1 ? leaders[0].entrant : null;
}

/** @type {(scene: Scene, turn: number) => ScreenState | undefined} */
export const stateIn = ({ wells }, turn) =>
  wells.map(({ state }) => state || undefined).find((state) => state && state.turn === turn);

/** @type {(then: State, now: State) => boolean} */
function isRunningOut(then, now) {
  const warnAt = (now.time_limit || Infinity) - LAST_MS;
  return then.time < warnAt && now.time >= warnAt;
}

/**
 * Whether a moment replaces the banner. There is no queue, so one that comes while another is fresh
 * is dropped, unless it is a result.
 * @param {Moment} moment
 * @param {Moment | null} shown
 * @param {number} shownFor
 */
export function takesOver(moment, shown, shownFor) {
  if (!shown || shownFor >= SHOWN_MS || moment.kind === "result") return true;
  return shownFor >= HELD_MS && KINDS.indexOf(moment.kind) <= KINDS.indexOf(shown.kind);
}
