// The line that shows a player's place and gap, or the room's shared goal.

import { grouped, one } from "../browser/dom.js";
import { setSentence } from "../text/sentences.js";

/** @param {State["chase"]} chase */
export function showChase(chase) {
  const { place = 1, name = "", gap = 0 } = chase ?? {};
  let words = gettext("Place %(place)s: level with %(name)s");
  if (gap < 0) words = gettext("Place %(place)s: %(gap)s to catch %(name)s");
  if (gap > 0) words = gettext("Place %(place)s: %(gap)s ahead of %(name)s");
  const line = one("#chase");
  // With nobody to chase, a challenge's goal is worth repeating.
  if (!chase) words = line.dataset.goal ?? "";
  setSentence(line, words, { place, name, gap: grouped(Math.abs(gap)) });
  line.className = gap > 0 ? "ahead" : chase ? "" : "goal";
}

/** @param {Bar} bar */
export function showBar({ rows, target }) {
  const line = one("#chase");
  setSentence(line, gettext("%(rows)s of %(target)s rows together"), { rows, target });
  line.className = "filling";
  line.style.setProperty("--filled", `${(100 * rows) / target}%`);
}
