import assert from "node:assert/strict";
import { test } from "node:test";

import { Lesson } from "../../static/js/lesson/steps.js";
import { Nudges } from "../../static/js/lesson/nudges.js";

/** Each move is an action, a wait in milliseconds, or a change to the frame. */
function learner({ asked = false, ...start } = {}) {
  let [frame, now] = [{ placed: 0, lines: 0, active: { shape: "T" }, ...start }, 0];
  const lesson = new Lesson(frame, asked);
  lesson.follow(frame, undefined, now);
  return (...moves) =>
    moves.map((move) => {
      if (move === "pause") return lesson.pause();
      if (typeof move === "number") now += move;
      if (typeof move === "object") frame = { ...frame, ...move };
      if (move === "hard_drop") frame = { ...frame, placed: frame.placed + 1 };
      return lesson.follow(frame, typeof move === "string" ? move : undefined, now);
    });
}

test("someone who waits is taken through each step, which goes when it is done", () => {
  const does = learner();
  assert.deepEqual(does(2499, 1, 9000), [null, "move", "move"]);
  assert.deepEqual(does("left", "rotate_cw", 2199, 1), ["turn", "look", "look", "drop"]);
  assert.deepEqual(does("hard_drop", 9000, { lines: 1 }, 3000), ["row", "row", "praise", null]);
});

test("someone who already does it all sees none, however long they think later", () => {
  const moves = [2000, "left", 2000, "hard_drop", "right", "hard_drop", "rotate_ccw", 60000];
  assert.deepEqual(new Set(learner()(...moves)), new Set([null]));
});

test("someone who only presses Drop is asked to move, and is not taught to drop", () => {
  const does = learner();
  assert.deepEqual(does("hard_drop", "hard_drop"), [null, "move"]);
  assert.deepEqual(does("right", "rotate_cw", 2200), ["turn", "look", "row"]);
});

test("someone who keeps steering but never drops is shown how", () => {
  assert.deepEqual(learner()("left", "rotate_cw", { placed: 2 }, 2200).slice(2), ["look", "drop"]);
});

test("a pause is not hesitation", () => {
  assert.deepEqual(learner()(2000, "pause", 60000, 2000), [null, undefined, null, null]);
});

test("turning waits for a piece on which it shows", () => {
  const does = learner({ asked: true, active: { shape: "O" } });
  assert.deepEqual(does(0, "left", "hard_drop"), ["move", "look", "row"]);
  assert.deepEqual(does({ active: { shape: "L" } }), ["turn"]);
});

test("a warm-up with a row in it is not taught again after a reload, unless it is asked for", () => {
  assert.deepEqual(learner({ lines: 1 })(60000), [null]);
  assert.deepEqual(learner({ lines: 1, asked: true })(0), ["move"]);
});

function nudgesAfter(pieces) {
  const nudges = new Nudges({});
  return pieces.map((actions) => {
    for (const action of actions) nudges.acted(action);
    nudges.landed();
    return nudges.current?.[0] ?? ".";
  });
}

test("each nudge comes after three pieces in a row, lasts for two, and comes only twice", () => {
  assert.equal(nudgesAfter(Array(16).fill(["left"])).join(""), "..ll...ll.......");
  assert.equal(nudgesAfter(Array(16).fill(["hard_drop"])).join(""), "..uu...uu.......");
});

test("doing what it asks ends it, and usual play gets none", () => {
  assert.equal(nudgesAfter([[], [], [], ["left", "hard_drop"]]).join(""), "..l.");
  const usual = [[], [], ["soft_drop"], ["hard_drop"], ["hard_drop"], ["rotate_cw", "hard_drop"]];
  assert.equal(nudgesAfter(usual).join(""), "......");
});
