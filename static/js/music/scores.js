// Composed for Blockfall. notation.js says how to read a bar.

/**
 * @typedef {object} Score
 * @property {Record<string, string>} chords The bass, then three voices that move as little as
 *   they can, under the melody.
 * @property {[string, string][]} bars The chords, which share the bar evenly, and the melody.
 */

/** @type {Score} In F major. Each phrase ends in a breath, since people talk over it. */
export const WAITING = {
  chords: {
    F: "F2 A3 C4 F4",
    Fmaj7: "F2 A3 C4 E4",
    Gm7: "G2 Bb3 D4 F4",
    Am7: "A2 G3 C4 E4",
    Bbmaj7: "Bb2 A3 D4 F4",
    Bbm6: "Bb2 G3 Db4 F4",
    C: "C3 G3 C4 E4",
    C7: "C3 G3 Bb3 E4",
    Csus: "C3 G3 Bb3 F4",
    Dm7: "D2 A3 C4 F4",
  },
  bars: [
    ["Fmaj7", ". A4 C5 G5 - - E5 -"],
    ["Am7", "C5 - - - . . D5 E5"],
    ["Bbmaj7", "F5 - - D5 - - A4 -"],
    ["C", "G4 - - - - - . ."],
    ["Dm7", ". A4 C5 A5 - - F5 -"],
    ["Gm7", "D5 - - - . . E5 F5"],
    ["Csus", "G5 - - F5 - - D5 -"],
    ["C7", "E5 - - - - - . ."],

    ["Bbmaj7", "D5 - F5 - A5 - - G5"],
    ["C", "E5 - - - G5 - - ."],
    ["Am7", "C5 - E5 - G5 - - E5"],
    ["Dm7", "F5 - - - D5 - - ."],
    ["Gm7", "Bb4 - D5 - F5 - - D5"],
    ["Am7", "E5 - - C5 - - A4 -"],
    ["Bbmaj7", "D5 - - - - - F5 -"],
    ["Bbm6", "Db5 - - - - - . ."],

    ["Fmaj7", "C5 A4 C5 G5 - - E5 -"],
    ["Am7", "C5 - - - . . D5 E5"],
    ["Bbmaj7", "F5 - - D5 - - A5 -"],
    ["Dm7", "F5 - - - - - . ."],
    ["Gm7", ". Bb4 D5 G5 - - F5 -"],
    ["C7", "E5 - - D5 - - G4 -"],
    ["F", "A4 - - - - - - -"],
    ["Csus", ". . . . . . . ."],
  ],
};

/** @type {Score} In D major, with C and B flat borrowed. The middle eight bars climb. */
export const PLAY = {
  chords: {
    D: "D2 A3 D4 F#4",
    Em: "E2 B3 E4 G4",
    "F#m": "F#2 A3 C#4 F#4",
    G: "G2 B3 D4 G4",
    A: "A2 A3 C#4 E4",
    Bb: "Bb2 Bb3 D4 F4",
    Bm: "B2 B3 D4 F#4",
    C: "C3 C4 E4 G4",
    Cadd9: "C3 G3 D4 E4",
  },
  bars: [
    ["D", "A4 . D5 E5 - F#5 - ."],
    ["D", "A5 - F#5 D5 E5 - D5 ."],
    ["C", "G4 . C5 D5 - E5 - ."],
    ["G", "G5 - D5 B4 A4 - B4 ."],
    ["D", "A4 . D5 E5 - F#5 - ."],
    ["Bm", "B5 - F#5 D5 E5 - F#5 ."],
    ["Em", "G5 - . E5 - . B4 D5"],
    ["A", "C#5 - - E5 - - . ."],

    ["G", "B4 - - D5 - - A5 G5"],
    ["A", "E5 - - - . C#5 D5 E5"],
    ["F#m", "F#5 - - C#5 - - A5 F#5"],
    ["Bm", "D5 - - - . B4 C#5 D5"],
    ["Em", "G5 - - B4 - - G5 E5"],
    ["F#m", "A5 - - C#5 - - A5 F#5"],
    ["G", "B5 - - D5 - - B5 G5"],
    ["A", "E5 - - - A5 - C#5 ."],

    ["D", "A4 . D5 E5 - F#5 - ."],
    ["D", "A5 - F#5 D5 E5 - D5 ."],
    ["C", "G4 . C5 D5 - E5 - ."],
    ["G", "G5 - D5 B4 A4 - G4 ."],
    ["Bb", "F4 . Bb4 C5 - D5 - ."],
    ["Cadd9", "E5 . C5 D5 - E5 - G5"],
    ["D", "F#5 - - D5 - - A5 -"],
    ["A", "E5 - - - . . . ."],
  ],
};

// The fanfares are in C, which leads back into the F of the waiting.
const FANFARE_CHORDS = {
  C: "C3 C4 E4 G4",
  Dm7: "D3 A3 C4 F4",
  F: "F2 A3 C4 F4",
  G: "G2 B3 D4 G4",
  Am: "A2 A3 C4 E4",
};

/** @type {Score} */
export const WINNER = {
  chords: FANFARE_CHORDS,
  bars: [
    ["C C Dm7 G", "E5 C5 G5 - F5 A5 G5 B5"],
    ["C", "C6 - - - - - - ."],
  ],
};

/** @type {Score} */
export const CHAMPION = {
  chords: FANFARE_CHORDS,
  bars: [
    ["C G", "E5 - - C5 G5 - D5 -"],
    ["Am F", "E5 - - C5 A5 - F5 -"],
    ["Dm7 G", "D5 F5 A5 C6 B5 G5 A5 B5"],
    ["C", "C6 - - - - - - ."],
  ],
};
