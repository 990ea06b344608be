import { one } from "../dom.js";

const CLEARS = ["", "Double", "Triple", "Quad!"];
const SHOWN_MS = 1300;

/**
 * Shows what a clear was worth, over the well.
 * @param {Frame} before
 * @param {Frame} after
 * @param {Geometry} geometry
 * @returns {string} The same for a screen reader; empty if nothing was cleared.
 */
export function callOutClear(before, after, { paysForCombos }) {
  const rows = after.cleared.length;
  if (after.placed !== before.placed + 1 || !rows) return "";
  const points = after.score - before.score;
  const extras = [
    paysForCombos && after.combo > 1 ? `Combo ×${after.combo}` : "",
    after.level > before.level ? `Level ${after.level}` : "",
  ];
  callOut(`+${points}`, [CLEARS[rows - 1], ...extras]);
  const cleared = `${rows} ${rows === 1 ? "row" : "rows"} cleared, ${points} points`;
  return [cleared, ...extras].filter(Boolean).join(". ");
}

/**
 * @param {string} headline
 * @param {string[]} [notes]
 */
export function callOut(headline, notes = []) {
  const callout = document.createElement("p");
  callout.className = "callout";
  callout.appendChild(document.createElement("strong")).textContent = headline;
  for (const note of notes.filter(Boolean)) {
    callout.appendChild(document.createElement("span")).textContent = note;
  }
  one(".callouts").appendChild(callout);
  setTimeout(() => callout.remove(), SHOWN_MS);
}
