import { all } from "./dom.js";

/** @param {HTMLElement} group The speeds of one game, and a line about each. */
export function explainChosenSpeed(group) {
  const [chosen] = /** @type {HTMLInputElement[]} */ (all("[name=speed]:checked", group));
  for (const line of all("[data-about]", group)) {
    line.classList.toggle("chosen", line.dataset.about === chosen?.value);
  }
}
