import { playNotes } from "../music/tones.js";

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

/** @param {keyof typeof TUNES} name */
export function playSound(name) {
  playNotes(TUNES[name], { seconds: 0.07, volume: 0.05 });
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
