// Each button here loads the page afresh, which must not drop what was typed in another box.

import { all, onEachPatch } from "../dom.js";
import { keepDraft, readDraft } from "../drafts.js";

// A refusal is shown at its tool's own address, so the draft goes by the contest's.
const place = location.pathname.split("/", 3).join("/");
const boxes = () => /** @type {HTMLInputElement[]} */ (all("[data-draft]"));
/** @type {(string | undefined)[]} By name, since a patch may replace the boxes before the page goes. */
let sent = [];

/** @type {Record<string, {was: string, typed: string} | undefined>} */
const drafts = readDraft(place) ?? {};
for (const box of boxes()) {
  const draft = drafts[box.dataset.draft ?? ""];
  // On a slow network, someone may have begun typing before this script arrived.
  const untouched = box.value === box.defaultValue;
  if (untouched && draft?.was === box.defaultValue) box.value = draft.typed;
}

function markUnsaved() {
  for (const box of boxes()) box.classList.toggle("unsaved", box.value !== box.defaultValue);
}
addEventListener("input", markUnsaved);
onEachPatch(markUnsaved);

addEventListener("submit", ({ target }) => {
  sent = all("[data-draft]", /** @type {Element} */ (target)).map((box) => box.dataset.draft);
});
keepDraft(place, () =>
  Object.fromEntries(
    boxes()
      .filter((box) => !sent.includes(box.dataset.draft))
      .map((box) => [box.dataset.draft, { was: box.defaultValue, typed: box.value }]),
  ),
);
