// Small comforts for every ordinary page. Each page works without them.

import { localeForDates } from "../dates.js";
import { all, onEachPatch, one, setText } from "../dom.js";
import "./downloads.js";

/** @type {Record<string, Intl.DateTimeFormat>} */
const FORMATS = {
  whole: new Intl.DateTimeFormat(localeForDates(), { dateStyle: "medium", timeStyle: "short" }),
  day: new Intl.DateTimeFormat(localeForDates(), { dateStyle: "medium" }),
  short: new Intl.DateTimeFormat(localeForDates(), { month: "short", day: "numeric" }),
  hour: new Intl.DateTimeFormat(localeForDates(), {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  }),
};

onEachPatch(() => {
  // A chart's labels are SVG, which has no <time>.
  all("time[datetime], [data-moment]").forEach(showInOwnZone);
  all("[data-has-dates]").forEach(askForOwnZone);
  all("[data-copies]").forEach(offerCopying);
});

/** @param {HTMLElement} time */
function showInOwnZone(time) {
  const moment = new Date(time.dataset.moment ?? time.getAttribute("datetime") ?? "");
  setText(time, FORMATS[time.dataset.style ?? "whole"].format(moment));
}

/** @param {HTMLElement} link */
function askForOwnZone(link) {
  const url = new URL(link.getAttribute("href") ?? "", location.href);
  url.searchParams.set("zone", FORMATS.day.resolvedOptions().timeZone);
  link.setAttribute("href", url.href);
}

/**
 * Over plain HTTP there is no clipboard, so the button selects the text for copying by hand.
 * @param {HTMLElement} button
 */
function offerCopying(button) {
  const source = /** @type {HTMLInputElement} */ (one(button.dataset.copies ?? ""));
  button.hidden = false;
  button.onclick = async () => {
    source.select();
    try {
      await navigator.clipboard.writeText(source.value);
      setText(button, gettext("Copied"));
    } catch {
      setText(button, gettext("Selected: now copy it"));
    }
  };
}
