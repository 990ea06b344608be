/** Each sound as its notes, in hertz. */
const TUNES = {
  move: [220],
  turn: [330],
  lock: [130],
  clear: [523, 659],
  quad: [523, 659, 784, 1047],
  level: [659, 784, 988],
  over: [392, 311, 233],
};
const NOTE_SECONDS = 0.07;
const VOLUME = 0.05;

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof TUNES} name */
export function playSound(name) {
  if (!window.AudioContext) return;
  const context = (audio ??= new AudioContext());
  // A browser keeps audio asleep until the page is touched. Notes must not pile up meanwhile.
  if (context.state !== "running") return void context.resume().catch(() => {});
  TUNES[name].forEach((frequency, place) => {
    const start = context.currentTime + place * NOTE_SECONDS;
    const end = start + 2 * NOTE_SECONDS;
    const note = new OscillatorNode(context, { type: "triangle", frequency });
    const loudness = new GainNode(context, { gain: VOLUME });
    loudness.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, end);
    note.connect(loudness).connect(context.destination);
    note.start(start);
    note.stop(end);
  });
}

/** @type {(before: State, after: State) => keyof typeof TUNES | null} */
export function soundBetween(before, after) {
  if (after.phase === "over") return before.phase === "over" ? null : "over";
  if (after.level > before.level) return "level";
  if (after.placed > before.placed) {
    return after.cleared.length === 4 ? "quad" : after.cleared.length ? "clear" : "lock";
  }
  if (after.active?.turn !== before.active?.turn) return "turn";
  return after.active?.x === before.active?.x ? null : "move";
}
