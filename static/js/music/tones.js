// Sounds are made on the spot, so there are no files.

/** @type {AudioContext | undefined} */
let audio;

/** A browser keeps audio asleep until this is called from a tap or a key. */
export function wakeAudio() {
  if (!window.AudioContext) return null;
  audio = audio || new AudioContext();
  if (audio.state === "running") return audio;
  audio.resume().catch(() => {});
  return null;
}

/**
 * The game's buttons act as a finger comes down, which iOS does not count as a tap.
 * @param {() => boolean} isWanted
 * @param {AbortSignal} [signal]
 */
export function wakeAudioOnTaps(isWanted, signal) {
  for (const type of ["pointerup", "touchend", "click", "keydown"]) {
    addEventListener(type, () => isWanted() && wakeAudio(), { capture: true, signal });
  }
}

/**
 * While audio is asleep nothing is played, so that notes cannot pile up.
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
