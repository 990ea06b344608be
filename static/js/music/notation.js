// A bar is four beats, shared evenly among its signs. "." is a rest, and "-" holds the sign before.

/** @import { Piece, Role } from "./pieces.js" */
/**
 * @typedef {object} Note
 * @property {Role} role
 * @property {number} pitch As MIDI counts: 60 is middle C. Drums ignore it.
 * @property {number} at In beats, from the start of its bar.
 * @property {number} beats
 */

export const BEATS_IN_A_BAR = 4;

/** @param {string} name Such as "C4", "F#5" or "Bb2". */
export function pitchOf(name) {
  const match = /^([A-G])([#b]?)(\d)$/.exec(name);
  if (!match) throw new Error(`${name} is not a note`);
  const accidental = ["b", "", "#"].indexOf(match[2]) - 1;
  return "C D EF G A B".indexOf(match[1]) + accidental + 12 * (Number(match[3]) + 1);
}

/** @param {number} pitch */
export const hertz = (pitch) => 440 * 2 ** ((pitch - 69) / 12);

/** @param {string} bar */
export function readBar(bar) {
  const signs = bar.trim().split(/ +/);
  const step = BEATS_IN_A_BAR / signs.length;
  /** @type {{sign: string, at: number, beats: number}[]} */
  const read = [];
  signs.forEach((sign, place) => {
    if (sign === "-") read[read.length - 1].beats += step;
    else read.push({ sign, at: place * step, beats: step });
  });
  return read.filter(({ sign }) => sign !== ".");
}

/**
 * What a pattern's signs take from the chord of the moment, whose first note is the bass.
 * @type {Record<string, (chord: number[]) => number[]>}
 */
const FIGURES = {
  root: ([root]) => [root],
  fifth: ([root]) => [root + 7],
  octave: ([root]) => [root + 12],
  low: (chord) => [chord[1]],
  mid: (chord) => [chord[2]],
  top: (chord) => [chord[3]],
  all: (chord) => chord.slice(1),
  x: () => [0],
};

/**
 * @param {Piece} piece
 * @param {number} bar From 0.
 * @returns {Note[]}
 */
export function notesOf({ score, patterns, lift }, bar) {
  const [harmony, melody] = score.bars[bar];
  const chords = harmony.split(" ").map((name) => score.chords[name].split(" ").map(pitchOf));
  /** @type {Note[]} */
  const notes = [];
  for (const { sign, at, beats } of readBar(melody)) {
    notes.push({ role: "lead", pitch: pitchOf(sign) + lift, at, beats });
  }
  for (const [role, pattern] of patterns) {
    const bars = pattern.split("|");
    for (const { sign, at, beats } of readBar(bars[bar % bars.length])) {
      const chord = chords[Math.floor((at / BEATS_IN_A_BAR) * chords.length)];
      for (const pitch of FIGURES[sign](chord))
        notes.push({ role, pitch: pitch + lift, at, beats });
    }
  }
  return notes;
}
