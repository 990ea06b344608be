import { all, one } from "../dom.js";

/** Their form, if any was changed and not saved. It would look as if it were in force. */
export function unsavedHeadStarts() {
  const boxes = /** @type {HTMLInputElement[]} */ (all("[name=points]"));
  return boxes.find((box) => box.value !== box.defaultValue)?.form;
}

/** @param {SubmitEvent} event Like Ready, Go then saves them instead, and is pressed again. */
export function saveBeforeGo(event) {
  const unsaved = "go" in /** @type {HTMLElement} */ (event.target).dataset && unsavedHeadStarts();
  if (!unsaved) return;
  event.preventDefault();
  one("button", unsaved).click();
}
