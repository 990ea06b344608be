import { grouped, one } from "../dom.js";
import { setSentence } from "../sentences.js";

/** @param {State["chase"]} chase */
export function showChase(chase) {
  const { place = 1, name = "", gap = 0 } = chase ?? {};
  let words = gettext("Place %(place)s: level with %(name)s");
  if (gap < 0) words = gettext("Place %(place)s: %(gap)s to catch %(name)s");
  if (gap > 0) words = gettext("Place %(place)s: %(gap)s ahead of %(name)s");
  setSentence(one("#chase"), chase ? words : "", { place, name, gap: grouped(Math.abs(gap)) });
  one("#chase").classList.toggle("ahead", gap > 0);
}
