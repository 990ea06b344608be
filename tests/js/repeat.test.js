import assert from "node:assert/strict";
import { test } from "node:test";

import { Presses } from "../../static/js/controls/repeat.js";

function hands({ mock }, preferences = {}) {
  mock.timers.enable({ apis: ["setTimeout"] });
  const actions = [];
  const presses = new Presses((action) => actions.push(action) > 0, preferences);
  /** Gives what has been done since the last wait. */
  function wait(milliseconds) {
    for (let passed = 0; passed < milliseconds; passed++) mock.timers.tick(1);
    return actions.splice(0);
  }
  return { presses, wait };
}

test("a held key moves once, waits, and then repeats until it is let go", (context) => {
  const { presses, wait } = hands(context);
  presses.down("a", "left", "key");
  assert.deepEqual([wait(169), wait(1), wait(49), wait(1)], [["left"], ["left"], [], ["left"]]);
  presses.up("a");
  assert.deepEqual(wait(1000), []);
});

test("the newer of two sideways keys repeats, and then the older takes over", (context) => {
  const { presses, wait } = hands(context, { repeat_delay: 100, repeat_interval: 100 });
  presses.down("a", "left", "key");
  presses.down("b", "right", "key");
  assert.deepEqual(wait(200), ["left", "right", "right", "right"]);
  presses.up("b");
  assert.deepEqual(wait(100), ["left"]);
});

test("turning and dropping never repeat", (context) => {
  const { presses, wait } = hands(context);
  presses.down("a", "rotate_cw", "touch");
  presses.down("b", "hard_drop", "touch");
  assert.deepEqual(wait(2000), ["rotate_cw", "hard_drop"]);
});
