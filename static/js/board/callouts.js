// The words that appear over the well when rows are cleared.

import { boosted, grouped } from "../browser/dom.js";

const clears = () => ["", gettext("Double"), gettext("Triple"), gettext("Quad!")];
const SHOWN_MS = 1300;

/**
 * @param {Frame} before
 * @param {Frame} after
 * @param {Geometry} geometry
 */
export function describeClear(before, after, { comboFactor }) {
  const { combo, level } = after;
  const rows = after.cleared.length;
  if (after.placed !== before.placed + 1 || !(rows || after.challenge)) return null;
  const points = boosted(after.score, after.boost) - boosted(before.score, after.boost);
  const extras = [
    after.wells === before.wells ? "" : gettext("Done! Next one"),
    comboFactor > 1 && combo > 1 && !after.challenge
      ? interpolate(gettext("Combo ×%(factor)s"), { factor: grouped(comboFactor) }, true)
      : "",
    level > before.level ? interpolate(gettext("Level %(level)s"), { level }, true) : "",
  ].filter(Boolean);
  const cleared = ngettext(
    "%(rows)s row cleared, %(points)s points",
    "%(rows)s rows cleared, %(points)s points",
    rows,
  );
  return {
    headline: `+${grouped(points)}`,
    notes: [clears()[rows - 1], ...extras].filter(Boolean),
    spoken: (rows ? [interpolate(cleared, { rows, points }, true), ...extras] : extras).join(". "),
  };
}

/**
 * @param {HTMLElement} area
 * @param {string} headline
 * @param {string[]} notes
 */
export function callOut(area, headline, notes) {
  const callout = area.appendChild(document.createElement("p"));
  callout.className = "callout";
  callout.appendChild(document.createElement("strong")).textContent = headline;
  for (const note of notes) callout.appendChild(document.createElement("span")).textContent = note;
  setTimeout(() => callout.remove(), SHOWN_MS);
}
