import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { ESLint, Linter } from "eslint";
import stylelint from "stylelint";

import { tooNewFor } from "../../eslint.too-new.config.js";

const complaints = (code, env) =>
  new Linter().verify(code, { rules: { "no-restricted-syntax": ["error", tooNewFor(env)] } })
    .length;

test("the lint knows which methods the oldest browsers lack", () => {
  assert.equal(complaints("box.form?.requestSubmit(); card.showPopover()", "production"), 2);
  assert.equal(complaints("list.replaceChildren()", "production"), 0);
  assert.equal(complaints("list.replaceChildren()", "television"), 1);
});

const TELEVISION_PAGES = ["document", "tv/enter_code", "tv/screen", "contests/parts/live"];

/** @type {(file: string, pattern: RegExp) => string[]} */
const namesIn = (file, pattern) =>
  [...readFileSync(file, "utf8").matchAll(pattern)].map(([, name]) => name);

/** @param {string} ending */
function loadedByTelevisions(ending) {
  const linked = TELEVISION_PAGES.flatMap((page) =>
    namesIn(`templates/${page}.html`, /{% static '(.+?\.(?:js|css))'/g),
  );
  const files = new Set(linked.map((name) => join("static", name)));
  for (const file of files) {
    const imported = namesIn(file, /^(?:import|export|}) (?:.*from )?"(\..+)";$/gm);
    for (const name of imported) files.add(join(dirname(file), name));
  }
  return [...files].filter((file) => file.endsWith(ending));
}

test("each script that a television loads is held to its browser", async () => {
  const [eslint, scripts] = [new ESLint(), loadedByTelevisions(".js")];
  assert.ok(scripts.includes("static/js/music/scores.js"));
  for (const file of scripts) {
    const { languageOptions, settings } = await eslint.calculateConfigForFile(file);
    assert.ok(languageOptions.ecmaVersion <= 2018, file);
    assert.equal(settings.browserslistOpts.env, "television", file);
  }
});

test("each style sheet that a television loads is held to its browser", async () => {
  const code = "a { display: flex; gap: 1px; inset: 0; width: min(1px, 1em) } :is(b) { top: 0 }";
  const sheets = loadedByTelevisions(".css");
  assert.ok(sheets.includes("static/css/site/base.css"));
  for (const codeFilename of sheets) {
    const { results } = await stylelint.lint({ code, codeFilename });
    assert.equal(results[0].warnings.length, 4, codeFilename);
  }
});
