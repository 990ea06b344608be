import assert from "node:assert/strict";
import { test } from "node:test";

import { Linter } from "eslint";

import { tooNewFor } from "../../eslint.too-new.config.js";

const complaints = (code, env) =>
  new Linter().verify(code, { rules: { "no-restricted-syntax": ["error", tooNewFor(env)] } })
    .length;

test("the lint knows which methods the oldest browsers lack", () => {
  assert.equal(complaints("box.form?.requestSubmit(); card.showPopover()", "production"), 2);
  assert.equal(complaints("list.replaceChildren()", "production"), 0);
  assert.equal(complaints("list.replaceChildren()", "television"), 1);
});
