import { grouped, one, setText } from "../dom.js";

/** @param {number | null} lead Over the rival or the best, at the same point in their play. */
export function showLead(lead) {
  let words = lead === null ? "" : gettext("Tied");
  if (lead) words = lead < 0 ? gettext("%(gap)s behind") : gettext("%(gap)s ahead");
  setText(one("#lead"), interpolate(words, { gap: grouped(Math.abs(lead ?? 0)) }, true));
  one("#lead").classList.toggle("ahead", Number(lead) > 0);
}
