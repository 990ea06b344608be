import { grouped } from "../browser/dom.js";

/** @param {number} lead Over the rival or the best, at the same point in their play. */
export function leadInWords(lead) {
  if (!lead) return gettext("Tied");
  const words = lead < 0 ? gettext("%(gap)s behind") : gettext("%(gap)s ahead");
  return interpolate(words, { gap: grouped(Math.abs(lead)) }, true);
}
