// The recogniser, on traces of timed points. Distances are in cells and times in milliseconds.

import assert from "node:assert/strict";
import { test } from "node:test";

import { recognise } from "../../static/js/controls/gestures.js";

function read(points) {
  let gesture = null;
  return points.flatMap((point) => {
    const reading = recognise(gesture, point);
    gesture = reading.gesture;
    return reading.actions;
  });
}

/** Numbers between -1 and 1 that are the same on every run. */
function tremor(seed) {
  let state = 7919 * (seed + 1);
  return () => (state = (state * 48271) % 2147483647) / 1073741824 - 1;
}

/** Each stroke is [across, down, milliseconds]. A finger that keeps still reports nothing. */
function trace(
  strokes,
  { end = "up", shake = 0, seed = 0, every = 16, finger = 1, start = 0 } = {},
) {
  const wobble = tremor(seed);
  let [x, y, time] = [5, 5, start];
  const points = [{ kind: "down", x, y, time }];
  for (const [across, down, duration] of strokes) {
    const steps = Math.max(1, Math.floor(duration / every));
    for (let step = 0; step < steps; step++) {
      [x, y, time] = [x + across / steps, y + down / steps, time + duration / steps];
      if (across || down || shake) {
        points.push({ kind: "move", x: x + shake * wobble(), y: y + shake * wobble(), time });
      }
    }
  }
  return [...points, { ...points.at(-1), kind: end, time }].map((point) => ({ ...point, finger }));
}

const rest = (milliseconds) => [0, 0, milliseconds];
const times = (count, action) => Array(count).fill(action);
const shaky = (strokes, shake) =>
  Array.from({ length: 20 }, (_, seed) => trace(strokes, { shake, seed }));

const FLICK = [0, 4, 96];
const MEANINGS = {
  "a tap": [[rest(60)], ["rotate_cw"]],
  "a long press": [[rest(600)], ["rotate_cw"]],
  "a very long press": [[rest(4000)], ["rotate_cw"]],
  "a tap that slips sideways": [[[0.34, 0, 64]], ["rotate_cw"]],
  "a tap that slips down": [[[0.1, 0.45, 32]], ["rotate_cw"]],
  "a slide": [[[-3.3, 0.4, 300]], times(3, "left")],
  "a fast slide that sags": [[[4.4, 1.8, 96]], times(4, "right")],
  "a very slow slide": [[[2.5, 0, 6000]], times(2, "right")],
  "there and back": [
    [
      [2.3, 0, 200],
      [-2.6, 0, 200],
    ],
    ["right", "right", "left", "left"],
  ],
  "a stroke upwards": [[[0, -4, 100]], []],
  "a flick": [[FLICK], ["hard_drop"]],
  "a short flick": [[[0, 1.8, 64]], ["hard_drop"]],
  "a crooked flick": [[[1.6, 5, 128]], ["hard_drop"]],
  "a leisurely flick": [[[0, 5, 400]], ["hard_drop"]],
  "a flick that lifts a moment late": [[FLICK, rest(80)], ["hard_drop"]],
  "a slide straight into a flick": [
    [[3.4, 0, 128], FLICK],
    [...times(3, "right"), "hard_drop"],
  ],
  "a slow drag": [[[0, 2.5, 3000]], times(2, "soft_drop")],
  "following a piece to the floor": [[[0.3, 12.5, 4000], rest(700)], times(12, "soft_drop")],
  "a quick drag that stops": [[[0, 4.4, 200], rest(400)], times(4, "soft_drop")],
  "down, then a tuck": [
    [
      [0, 3.4, 1200],
      [-1.5, 0, 300],
    ],
    [...times(3, "soft_drop"), "left"],
  ],
};

for (const [name, [strokes, actions]] of Object.entries(MEANINGS)) {
  test(`${name} means the same whether steady or shaky, and at any rate of reports`, () => {
    const steady = [8, 16, 32].map((every) => trace(strokes, { every }));
    for (const points of [...steady, ...shaky(strokes, 0.04)])
      assert.deepEqual(read(points), actions);
  });
}

test("a flick after a wait drops where it was aimed", () => {
  for (const flick of [[[0.2, 4, 96]], [[0.2, 0.05, 16], FLICK], [[0.2, 0.3, 16], FLICK]]) {
    for (const [way, move] of [
      [1, "right"],
      [-1, "left"],
    ]) {
      const strokes = [[1.9, 0, 300], rest(400), ...flick].map(([across, ...more]) => [
        way * across,
        ...more,
      ]);
      for (const points of [trace(strokes), ...shaky(strokes, 0.02)]) {
        assert.deepEqual(read(points), [move, "hard_drop"]);
      }
    }
  }
});

test("a cancelled gesture neither turns nor drops, and the next one works", () => {
  const cancelled = [
    ...trace([rest(50)], { end: "cancel" }),
    ...trace([FLICK], { end: "cancel", start: 100 }),
  ];
  assert.deepEqual(read(cancelled), []);
  assert.deepEqual(read([...cancelled, ...trace([rest(50)], { start: 300 })]), ["rotate_cw"]);
});

test("a second finger is ignored, even once the first has lifted", () => {
  for (const strokes of [[rest(40)], [rest(200), FLICK]]) {
    const points = [...trace([[-1.4, 0, 200]]), ...trace(strokes, { finger: 2, start: 50 })];
    assert.deepEqual(read(points.sort((a, b) => a.time - b.time)), ["left"]);
  }
});
