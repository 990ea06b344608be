// A slow television has to keep up, so a note is one source and one gain: no filter, no echo.

/** @import { Look, Role } from "./pieces.js" */
/**
 * @typedef {object} Tone Its times are in seconds.
 * @property {number[]} harmonics
 * @property {number} level
 * @property {number} attack
 * @property {number} decay How fast it sinks to `sustain`, as a time constant.
 * @property {number} sustain A share of `level`.
 * @property {number} release A time constant too.
 */
/**
 * @typedef {object} Drum
 * @property {number} level
 * @property {number} decay A time constant, in seconds.
 * @property {(time: number, hiss: number) => number} shape
 */
/**
 * Starts a note, and returns both ends of it.
 * @typedef {(frequency: number, start: number, seconds: number) =>
 *   {source: AudioScheduledSourceNode, output: GainNode}} Instrument
 */

// After this many time constants a sound is 52 dB down, and stops without a click.
const TAIL = 6;

/** @type {(harmonics: number[], level: number, envelope: number[]) => Tone} */
const tone = (harmonics, level, [attack, decay, sustain, release]) => {
  return { harmonics, level, attack, decay, sustain, release };
};
/** @type {(cycles: number) => number} */
const sine = (cycles) => Math.sin(2 * Math.PI * cycles);
/** @type {Drum["shape"]} A tone that falls from 170 Hz to 60. */
const thump = (time) => sine(60 * time + 2.2 * (1 - Math.exp(-time / 0.02)));
/** @type {Drum["shape"]} */
const noise = (_, hiss) => hiss;

/**
 * Each look's instruments. Basses have overtones, since a television cannot play low notes.
 * @type {Record<Look, Record<Role, Tone | Drum>>}
 */
export const SOUNDS = {
  bright: {
    lead: tone([1, 0.15, 0.33, 0.08, 0.18, 0, 0.09], 0.045, [0.008, 0.16, 0.6, 0.03]),
    bass: tone([1, 0.6, 0.35, 0.2, 0.1], 0.045, [0.006, 0.15, 0.55, 0.02]),
    keys: tone([1, 0.5, 0.3, 0.2, 0.12, 0.08], 0.02, [0.005, 0.12, 0.25, 0.03]),
    pad: tone([1, 0.35, 0.18, 0.08], 0.01, [0.08, 0.6, 0.7, 0.06]),
    kick: { level: 0.06, decay: 0.045, shape: thump },
    snare: { level: 0.035, decay: 0.035, shape: (time, hiss) => 0.7 * hiss + sine(190 * time) / 3 },
    hat: { level: 0.016, decay: 0.014, shape: noise },
    cymbal: { level: 0.022, decay: 0.25, shape: noise },
  },
  calm: {
    lead: tone([1, 0.12, 0.03, 0.07], 0.045, [0.012, 0.3, 0.3, 0.07]),
    bass: tone([1, 0.4, 0.12], 0.03, [0.015, 0.3, 0.5, 0.035]),
    keys: tone([1, 0.25, 0.06], 0.013, [0.012, 0.22, 0.2, 0.05]),
    pad: tone([1, 0.15, 0.04], 0.0075, [0.2, 0.8, 0.75, 0.09]),
    kick: { level: 0.03, decay: 0.04, shape: thump },
    snare: { level: 0.02, decay: 0.014, shape: (time, hiss) => 0.7 * sine(720 * time) + hiss / 4 },
    hat: { level: 0.007, decay: 0.02, shape: noise },
    cymbal: { level: 0.009, decay: 0.25, shape: noise },
  },
};

/** The screen's effects: a struck triangle wave, as on the play pages. */
export const BLEEP = tone([1, 0, -1 / 9, 0, 1 / 25, 0, -1 / 49], 1, [0.002, 0.042, 0, 0.02]);

/**
 * @param {BaseAudioContext} context
 * @param {Tone | Drum} sound
 */
export function build(context, sound) {
  return "harmonics" in sound ? buildTone(context, sound) : buildDrum(context, sound);
}

/** @type {(context: BaseAudioContext, tone: Tone) => Instrument} */
function buildTone(context, { harmonics, level, attack, decay, sustain, release }) {
  const sines = new Float32Array([0, ...harmonics]);
  const periodicWave = context.createPeriodicWave(new Float32Array(sines.length), sines);
  return (frequency, start, seconds) => {
    const source = new OscillatorNode(context, { type: "custom", periodicWave, frequency });
    const output = new GainNode(context, { gain: 0 });
    const end = start + Math.max(seconds, 2 * attack);
    output.gain.setValueAtTime(0, start);
    output.gain.linearRampToValueAtTime(level, start + attack);
    output.gain.setTargetAtTime(level * sustain, start + attack, decay);
    output.gain.setTargetAtTime(0, end, release);
    source.connect(output);
    source.start(start);
    source.stop(end + TAIL * release);
    return { source, output };
  };
}

/** @type {(context: BaseAudioContext, drum: Drum) => Instrument} */
function buildDrum(context, { level, decay, shape }) {
  const rate = context.sampleRate;
  const buffer = context.createBuffer(1, Math.ceil(TAIL * decay * rate), rate);
  const samples = buffer.getChannelData(0);
  let before = 0;
  for (let place = 0; place < samples.length; place++) {
    // The difference of two random samples is noise without its rumble.
    const [time, random] = [place / rate, Math.random()];
    samples[place] = shape(time, random - before) * Math.exp(-time / decay);
    before = random;
  }
  return (_, start) => {
    const source = new AudioBufferSourceNode(context, { buffer });
    const output = new GainNode(context, { gain: level });
    source.connect(output);
    source.start(start);
    return { source, output };
  };
}
