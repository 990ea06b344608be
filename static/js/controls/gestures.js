// Reads a finger on the well: a tap turns, a slide moves, a slow drag lowers and a flick drops.
// It is a pure function of timed points, whose distances are in cells.

const TAP_WANDER = 0.7;
// The direction is judged over steps of this length, so that a tremor has none.
const STEP = 0.12;
// A finger that has rested must go further and straighter, because a flick sets off crookedly.
const REST_MS = 120;
const STEP_AFTER_REST = 0.4;
const SLOPE_AFTER_REST = 1.5;
const FLICK_CELLS = 1.5;
/** A flick covers its cells in the last this long before the finger lifts. */
export const FLICK_MS = 200;

/** @typedef {{x: number, y: number, time: number}} Place */
/** @typedef {Place & {kind: "down" | "move" | "up" | "cancel", finger: number}} Point */
/**
 * @typedef {object} Gesture
 * @property {number} finger
 * @property {Place} start
 * @property {Place} pivot Where its direction was last judged.
 * @property {Place[]} trail Its latest places, oldest first.
 * @property {number} across Sideways travel that has not yet become a move.
 * @property {number} down The same, downwards.
 * @property {boolean} mayBeTap
 */
/** @typedef {{gesture: Gesture | null, actions: Action[]}} Reading */

/**
 * Adds a point to a gesture, and gives the actions that follow. Only the first finger counts.
 * @param {Gesture | null} gesture
 * @param {Point} point
 * @returns {Reading}
 */
export function recognise(gesture, point) {
  const { kind, finger } = point;
  if (!gesture && kind === "down") {
    const places = { start: point, pivot: point, trail: [point] };
    return { gesture: { finger, ...places, across: 0, down: 0, mayBeTap: true }, actions: [] };
  }
  if (gesture?.finger !== finger) return { gesture, actions: [] };
  if (kind === "cancel") return { gesture: null, actions: [] };

  const { moved, actions } = steer(trace(gesture, point), point);
  if (kind === "up" && hasFlicked(moved.trail)) return { gesture: null, actions: ["hard_drop"] };
  // Rows wait while this may be a flick, which would pay twice as much for them.
  const hurried = kind !== "up" && travel(moved.trail, FLICK_MS / 2).down >= FLICK_CELLS / 2;
  const rows = hurried ? 0 : Math.floor(moved.down);
  actions.push(...times(rows, "soft_drop"));
  if (kind === "up") return { gesture: null, actions: moved.mayBeTap ? ["rotate_cw"] : actions };
  return { gesture: { ...moved, down: moved.down - rows }, actions };
}

/** @type {(gesture: Gesture, place: Place) => Gesture} */
function trace(gesture, place) {
  const { start, trail, mayBeTap } = gesture;
  return {
    ...gesture,
    trail: [...since(trail, place.time - FLICK_MS), place],
    mayBeTap: mayBeTap && Math.hypot(place.x - start.x, place.y - start.y) <= TAP_WANDER,
  };
}

/**
 * Counts a step as either sideways or down, so that drift in a downward stroke moves nothing.
 * @type {(gesture: Gesture, place: Place) => {moved: Gesture, actions: Action[]}}
 */
function steer(gesture, place) {
  const { pivot } = gesture;
  const [dx, dy] = [place.x - pivot.x, place.y - pivot.y];
  const rested = place.time - pivot.time > REST_MS;
  const sideways = Math.abs(dx) > Math.abs(dy) * (rested ? SLOPE_AFTER_REST : 1);
  const across = gesture.across + (sideways ? dx : 0);
  const columns = gesture.mayBeTap ? 0 : Math.trunc(across);
  const short = Math.hypot(dx, dy) < (rested ? STEP_AFTER_REST : STEP);
  if (short && (rested || !columns)) return { moved: gesture, actions: [] };
  const down = gesture.mayBeTap || !sideways ? gesture.down + dy : gesture.down;
  return {
    moved: { ...gesture, pivot: place, across: across - columns, down: Math.max(0, down) },
    actions: times(Math.abs(columns), columns < 0 ? "left" : "right"),
  };
}

/** @param {Place[]} trail */
function hasFlicked(trail) {
  // The shorter look catches a flick that comes straight out of a long slide.
  return [FLICK_MS, FLICK_MS / 2].some((span) => {
    const { across, down } = travel(trail, span);
    return down >= FLICK_CELLS && down > Math.abs(across);
  });
}

/** @type {(trail: Place[], span: number) => {across: number, down: number}} */
function travel(trail, span) {
  const to = trail[trail.length - 1];
  const [from] = since(trail, to.time - span);
  return { across: to.x - from.x, down: to.y - from.y };
}

/**
 * The trail from the last place at or before `time`, since a still finger reports nothing.
 * @type {(trail: Place[], time: number) => Place[]}
 */
const since = (trail, time) => trail.filter((_, n) => !(trail[n + 1]?.time <= time));

/** @type {(count: number, action: Action) => Action[]} */
const times = (count, action) => Array(count).fill(action);
