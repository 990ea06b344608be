// Wakes the browser's audio and plays short tones. They are synthesised, so there are no files.

/** @type {AudioContext | undefined} */
let audio;

/** The audio context, or null while it is asleep. Only a call from a tap or a key wakes it. */
export function wakeAudio() {
  if (!window.AudioContext) return null;
  audio = audio || new AudioContext();
  if (audio.state === "running") return audio;
  audio.resume().catch(() => {});
  return null;
}

/**
 * Wakes audio when a tap ends or a key is pressed. iOS does not count a finger coming down.
 * @param {() => boolean} isWanted
 * @param {AbortSignal} [signal]
 */
export function wakeAudioOnTaps(isWanted, signal) {
  for (const type of ["pointerup", "touchend", "click", "keydown"]) {
    addEventListener(type, () => isWanted() && wakeAudio(), { capture: true, signal });
  }
}

/**
 * Plays notes in a row. While audio is asleep nothing is played, so that they cannot pile up.
 * @param {number[]} notes In hertz.
 * @param {{seconds: number, volume: number}} manner Of each note.
 */
export function playNotes(notes, { seconds, volume }) {
  const context = wakeAudio();
  if (!context) return;
  notes.forEach((frequency, place) => {
    const start = context.currentTime + place * seconds;
    const end = start + 2 * seconds;
    const note = new OscillatorNode(context, { type: "triangle", frequency });
    const loudness = new GainNode(context, { gain: volume });
    loudness.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, end);
    note.connect(loudness).connect(context.destination);
    note.start(start);
    note.stop(end);
  });
}
