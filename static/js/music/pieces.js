// How each score is played. A pattern of several bars, parted by "|", goes round under the melody.

import { CHAMPION, PLAY, WAITING, WINNER } from "./scores.js";

/** @import { Score } from "./scores.js" */
/** @typedef {"bright" | "calm"} Look */
/** @typedef {"waiting" | "play" | "hurry" | "heavy" | "careful" | "dark"} Mood */
/** @typedef {"winner" | "champion"} Fanfare */
/** @typedef {"lead" | "bass" | "keys" | "pad" | "kick" | "snare" | "hat" | "cymbal"} Role */
/**
 * @typedef {object} Piece
 * @property {Score} score
 * @property {boolean} loops
 * @property {Record<Look, number>} tempo In beats a minute.
 * @property {number} lift In semitones.
 * @property {number} volume
 * @property {[Role, string][]} patterns
 */

/** @type {Record<Mood | Fanfare, Piece>} */
export const PIECES = {
  waiting: {
    score: WAITING,
    loops: true,
    tempo: { bright: 96, calm: 80 },
    lift: 0,
    volume: 0.85,
    patterns: [
      ["bass", "root - - - - . fifth - | root - - - - . root -"],
      ["pad", "all"],
      ["keys", ". low mid top . mid top . | . low mid top . . . ."],
      ["kick", "x . . ."],
      ["hat", ". x . x"],
    ],
  },
  play: {
    score: PLAY,
    loops: true,
    tempo: { bright: 132, calm: 108 },
    lift: 0,
    volume: 0.9,
    patterns: [
      ["bass", "root - root octave . root fifth root"],
      ["keys", "all - . all - . all ."],
      ["kick", "x . . . x . . . | x . . . x x . ."],
      ["snare", ". x . x | . x . x | . x . x | . . x . . . x x"],
      ["hat", ". x . x . x . x"],
    ],
  },
  hurry: {
    score: PLAY,
    loops: true,
    tempo: { bright: 158, calm: 130 },
    lift: 2,
    volume: 0.9,
    patterns: [
      ["bass", "root octave root octave root octave fifth octave"],
      ["keys", "all . low mid all . top mid all . low mid all . top mid"],
      ["kick", "x x x x"],
      ["snare", ". x . x | . . . . x . . . . . x . x . x x"],
      ["hat", ". . x x . . x x . . x x . . x x"],
    ],
  },
  heavy: {
    score: PLAY,
    loops: true,
    tempo: { bright: 112, calm: 96 },
    lift: -3,
    volume: 0.9,
    patterns: [
      ["bass", "root - - root root - fifth -"],
      ["keys", ". . all . . . all ."],
      ["kick", "x . . x x . . ."],
      ["snare", ". x . x"],
    ],
  },
  careful: {
    score: WAITING,
    loops: true,
    tempo: { bright: 120, calm: 104 },
    lift: 4,
    volume: 0.9,
    patterns: [
      ["bass", "root . fifth ."],
      ["keys", "low mid top mid low mid top mid"],
      ["pad", "all"],
      ["hat", "x x x x"],
    ],
  },
  dark: {
    score: WAITING,
    loops: true,
    tempo: { bright: 84, calm: 76 },
    lift: -5,
    volume: 0.9,
    patterns: [
      ["bass", "root - - -"],
      ["pad", "all"],
      ["kick", "x x . . . . . . x x . . . . . ."],
    ],
  },
  winner: {
    score: WINNER,
    loops: false,
    tempo: { bright: 160, calm: 144 },
    lift: 0,
    volume: 1.6,
    patterns: [
      ["bass", "root - root root | root - - ."],
      ["keys", "all - all all | all . . ."],
      ["pad", ". | all - - ."],
      ["kick", "x . x . | x"],
      ["snare", ". . . . x x x x | ."],
      ["cymbal", ". | x"],
    ],
  },
  champion: {
    score: CHAMPION,
    loops: false,
    tempo: { bright: 156, calm: 144 },
    lift: 0,
    volume: 1.9,
    patterns: [
      ["bass", "root root | root root | root octave root octave | root - - ."],
      ["pad", "all all | all all | all all | all - - - - - - ."],
      ["keys", "all . all all | all . all all | all all all all | all low mid top all - - ."],
      ["kick", "x x | x x | x x x x | x"],
      ["snare", ". x . x | . x . x | x . x . x . x . x x x x x x x x | ."],
      ["cymbal", "x | . | . | x"],
    ],
  },
};
