import assert from "node:assert/strict";
import { test } from "node:test";

import { onTheBeat } from "../../static/js/tv/beat.js";

test("changes come each half second, and each second for a while after a late frame", (t) => {
  let now = 0;
  let drawing = [];
  globalThis.requestAnimationFrame = (draw) => draw((now += drawing.shift()));
  t.mock.method(performance, "now", () => now);
  t.mock.method(globalThis, "setTimeout", (change, wait) => {
    now += wait;
    change();
  });
  function changeAt(time, cost, frames = [5, 17]) {
    let madeAt;
    [now, drawing] = [time, frames];
    onTheBeat(() => {
      madeAt = now;
      now += cost;
    });
    return madeAt;
  }

  assert.deepEqual([changeAt(100, 20), changeAt(1100, 21)], [500, 1500]);
  assert.deepEqual([changeAt(2100, 1), changeAt(11100, 1)], [3000, 12000]);
  assert.equal(changeAt(12100, 1), 12500);
  assert.deepEqual([changeAt(13100, 1, [5, 33]), changeAt(14100, 1)], [13500, 15000]);
});
