import { all } from "../browser/dom.js";

/** @param {HTMLElement} group The speeds of one game, and a line about each. */
export function explainChosenSpeed(group) {
  const [chosen] = /** @type {HTMLInputElement[]} */ (all("[name=speed]:checked", group));
  const switches = group.closest("form") ?? group;
  const isSteady = all("[name=steady]:checked", switches).length > 0;
  const lines = all("[data-about]", group);
  const steady = isSteady && lines.find((line) => line.dataset.about === "steady");
  for (const line of lines) {
    line.classList.toggle(
      "chosen",
      steady ? line === steady : line.dataset.about === chosen?.value,
    );
  }
}
