const [BEAT_MS, SLOW_BEAT_MS] = [500, 1000];
const FRAME_MS = 16;
const STAYS_SLOW_MS = 10000;

let slowUntil = 0;

/**
 * Waits for the next half second. Changing any text costs a slow television a frame, so with eight
 * playing and a room cheering, the changes are made together. One on which a change has taken longer
 * than a frame waits for the whole second, and its wells stutter half as often.
 * @param {() => void} change
 */
export function onTheBeat(change) {
  const now = performance.now();
  const beat = now < slowUntil ? SLOW_BEAT_MS : BEAT_MS;
  return setTimeout(() => timed(change), beat - (now % beat));
}

/** @param {() => void} change */
function timed(change) {
  const began = performance.now();
  change();
  if (performance.now() - began > FRAME_MS) slowUntil = began + STAYS_SLOW_MS;
}
