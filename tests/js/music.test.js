import assert from "node:assert/strict";
import { test } from "node:test";

import { hertz, notesOf, pitchOf, readBar } from "../../static/js/music/notation.js";
import { PIECES } from "../../static/js/music/pieces.js";
import { Playhead } from "../../static/js/music/playhead.js";

const signsIn = (bar) => bar.trim().split(/ +/).length;
const barsOf = (piece) => piece.score.bars.map((_, bar) => notesOf(piece, bar));
const lengthOf = (piece, look) => (piece.score.bars.length * 240) / piece.tempo[look];

test("notes are read by name, held by dashes and parted by rests", () => {
  assert.deepEqual(["C4", "F#5", "Bb2"].map(pitchOf), [60, 78, 46]);
  assert.equal(hertz(pitchOf("A3")), 220);
  assert.throws(() => pitchOf("H2"), /not a note/);
  assert.deepEqual(readBar("C4 - - . . D4 E4 -"), [
    { sign: "C4", at: 0, beats: 1.5 },
    { sign: "D4", at: 2.5, beats: 0.5 },
    { sign: "E4", at: 3, beats: 1 },
  ]);
});

for (const [name, piece] of Object.entries(PIECES)) {
  const { bars } = piece.score;

  test(`every bar of ${name} has the right length, and its patterns fit the score`, () => {
    for (const [chords, melody] of bars) {
      assert.equal(signsIn(melody), 8, melody);
      assert.equal(4 % signsIn(chords), 0, chords);
    }
    for (const [, pattern] of piece.patterns) {
      assert.equal(bars.length % pattern.split("|").length, 0, pattern);
      for (const bar of pattern.split("|")) assert.equal(16 % signsIn(bar), 0, bar);
    }
  });

  test(`no long note of the melody of ${name} grates a semitone above what is under it`, () => {
    barsOf(piece).forEach((notes, bar) => {
      const under = notes.filter(({ role }) => ["bass", "keys", "pad"].includes(role));
      for (const lead of notes.filter(({ role, beats }) => role === "lead" && beats >= 1)) {
        for (const { pitch, at, beats } of under) {
          const together = at < lead.at + lead.beats && lead.at < at + beats;
          assert.ok(!together || (lead.pitch - pitch) % 12 !== 1, `bar ${bar + 1}`);
        }
      }
    });
  });
}

test("loops are long, fanfares take about three and six seconds, and calm is slower", () => {
  for (const piece of Object.values(PIECES)) {
    assert.ok(!piece.loops || piece.score.bars.length >= 16);
    assert.ok(piece.tempo.calm < piece.tempo.bright);
  }
  for (const look of ["bright", "calm"]) {
    assert.ok(Math.abs(lengthOf(PIECES.winner, look) - 3) < 0.5);
    assert.ok(Math.abs(lengthOf(PIECES.champion, look) - 6) < 1);
  }
});

test("each note is handed out once, however often the playhead is asked", () => {
  const playhead = new Playhead(PIECES.champion, "calm", 0);
  const notes = [];
  for (let now = 0; now < 20; now += 0.07) notes.push(...playhead.advance(now, now + 0.8));
  assert.equal(notes.length, barsOf(PIECES.champion).flat().length);
  assert.ok(playhead.isSpent);
});

test("hurry takes over from play at the next bar, faster and a tone higher", () => {
  const playhead = new Playhead(PIECES.play, "bright", 0);
  const bar = 240 / PIECES.play.tempo.bright;
  const melody = (until) => playhead.advance(0, until).filter(({ role }) => role === "lead");
  melody(bar / 3);
  playhead.wanted = PIECES.hurry;
  assert.equal(melody(bar - 0.01)[0].pitch, pitchOf("F#5"));
  const [first] = melody(bar + 0.01);
  assert.deepEqual([first.pitch, first.seconds], [pitchOf("B5"), 60 / PIECES.hurry.tempo.bright]);
  assert.ok(Math.abs(first.start - bar) < 1e-9);
});

test("after an hour's sleep a loop plays only what is due, and a fanfare is over", () => {
  const notes = new Playhead(PIECES.hurry, "bright", 0).advance(3600, 3600.8);
  assert.ok(notes.length > 0 && notes.length < 50);
  assert.ok(notes.every(({ start }) => start >= 3600));
  assert.deepEqual(new Playhead(PIECES.winner, "bright", 0).advance(3600, 3600.8), []);
});
