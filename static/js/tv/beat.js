// Batches changes to the screen's text into one "beat" every half second. Each change
// of text costs a slow television a frame.

const [BEAT_MS, SLOW_BEAT_MS] = [500, 1000];
// A frame and a half.
const LATE_MS = 25;
const STAYS_SLOW_MS = 10000;

let slowUntil = 0;
/** @type {Set<() => void>} */
const waiting = new Set();

/** True for a while after a beat's changes have made a frame late. */
export const isSlow = () => performance.now() < slowUntil;

/**
 * Makes a change at the next half second, together with any others.
 * Changing any text costs a slow television a frame. A screen that has proved slow waits for the
 * whole second, so its wells stutter half as often.
 * @param {() => void} change One that is waiting already is made only once.
 */
export function onTheBeat(change) {
  const [isFirst, beat] = [!waiting.size, isSlow() ? SLOW_BEAT_MS : BEAT_MS];
  waiting.add(change);
  if (isFirst) setTimeout(makeChanges, beat - (performance.now() % beat));
}

function makeChanges() {
  const [began, changes] = [performance.now(), Array.from(waiting)];
  waiting.clear();
  for (const change of changes) change();
  // Most of their cost is in drawing them, which is over only when a second frame begins.
  requestAnimationFrame((first) =>
    requestAnimationFrame((second) => {
      if (Math.max(first - began, second - first) > LATE_MS) slowUntil = began + STAYS_SLOW_MS;
    }),
  );
}
