import assert from "node:assert/strict";
import { test } from "node:test";

import { onTheBeat } from "../../static/js/tv/beat.js";

test("changes come each half second, and each second for a while after one outlasts a frame", (t) => {
  let now = 0;
  t.mock.method(performance, "now", () => now);
  t.mock.method(globalThis, "setTimeout", (change, wait) => {
    now += wait;
    change();
  });
  function changeAt(time, cost) {
    let madeAt;
    now = time;
    onTheBeat(() => {
      madeAt = now;
      now += cost;
    });
    return madeAt;
  }

  assert.deepEqual([changeAt(100, 16), changeAt(1100, 17)], [500, 1500]);
  assert.deepEqual([changeAt(2100, 1), changeAt(11100, 1)], [3000, 12000]);
  assert.equal(changeAt(12100, 1), 12500);
});
