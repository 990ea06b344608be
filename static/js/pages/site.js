// Extras for ordinary pages: local times, and copy and share buttons. Pages work without them.

import { localeForDates } from "../text/dates.js";
import { all, onEachPatch, one, setText } from "../browser/dom.js";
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
  all("time[datetime]:not([data-as-written]), [data-moment]").forEach(showInOwnZone);
  all("[data-has-dates]").forEach(askForOwnZone);
  all("[data-copies]").forEach(offerCopying);
  all("[data-shares]").forEach(offerSharing);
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

/** @param {HTMLElement} button */
function offerCopying(button) {
  const source = /** @type {HTMLInputElement} */ (one(button.dataset.copies ?? ""));
  button.hidden = false;
  button.onclick = () => {
    source.select();
    // Unlike the clipboard's own interface, this works over plain HTTP too.
    const isCopied = document.execCommand("copy");
    setText(button, isCopied ? gettext("Copied") : gettext("Selected: now copy it"));
  };
}

/** @param {HTMLElement} button It opens the device's list of apps, which needs HTTPS. */
function offerSharing(button) {
  const source = /** @type {HTMLInputElement} */ (one(button.dataset.shares ?? ""));
  button.hidden = !navigator.share;
  // Closing the list without choosing counts as an error.
  button.onclick = () => navigator.share({ text: source.value }).catch(() => {});
}
