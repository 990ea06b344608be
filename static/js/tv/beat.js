const BEAT_MS = 500;

/**
 * Waits for the next half second. Changing any text costs a slow television a frame, so with eight
 * playing and a room cheering, the changes are made together.
 * @param {() => void} change
 */
export const onTheBeat = (change) => setTimeout(change, BEAT_MS - (performance.now() % BEAT_MS));
