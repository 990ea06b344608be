import assert from "node:assert/strict";
import { test } from "node:test";

import { clock } from "../../static/js/browser/dom.js";

test("game time shows hours only when there are some", () => {
  assert.deepEqual([0, 59_999, 247_000, 13_680_000].map(clock), [
    "0:00",
    "0:59",
    "4:07",
    "3:48:00",
  ]);
});
