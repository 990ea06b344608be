import { grouped } from "../dom.js";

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
  if (after.placed !== before.placed + 1 || !rows) return null;
  const points = after.score - before.score;
  const extras = [
    comboFactor > 1 && combo > 1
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
    spoken: [interpolate(cleared, { rows, points }, true), ...extras].join(". "),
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
