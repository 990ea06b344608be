import { BEATS_IN_A_BAR, notesOf } from "./notation.js";

/** @import { Look, Piece, Role } from "./pieces.js" */

/** A place in a piece, which hands out its notes a beat at a time. Times are the audio clock's. */
export class Playhead {
  /**
   * @param {Piece} piece
   * @param {Look} look
   * @param {number} start
   */
  constructor(piece, look, start) {
    this.piece = piece;
    /** Another way to play the same score, which takes over at the next bar. */
    this.wanted = piece;
    this.look = look;
    /** The next beat, and when it falls. */
    this.beat = 0;
    this.time = start;
  }

  /** Whether every note has been handed out. The last beat then ends at `time`. */
  get isSpent() {
    return !this.piece.loops && this.beat >= this.piece.score.bars.length * BEATS_IN_A_BAR;
  }

  /**
   * The notes due before `until`. Beats missed while the page slept are skipped, not bunched.
   * @param {number} now
   * @param {number} until
   */
  advance(now, until) {
    /** @type {{role: Role, pitch: number, start: number, seconds: number}[]} */
    const due = [];
    while (this.time < until && !this.isSpent) {
      const inBar = this.beat % BEATS_IN_A_BAR;
      if (inBar === 0) this.piece = this.wanted;
      const bar = Math.floor(this.beat / BEATS_IN_A_BAR) % this.piece.score.bars.length;
      const length = 60 / this.piece.tempo[this.look];
      for (const { role, pitch, at, beats } of this.time < now ? [] : notesOf(this.piece, bar)) {
        if (Math.floor(at) !== inBar) continue;
        due.push({
          role,
          pitch,
          start: this.time + (at - inBar) * length,
          seconds: beats * length,
        });
      }
      this.beat++;
      this.time += length;
    }
    return due;
  }
}
