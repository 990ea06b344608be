// What every page of results does: it fits its names, saves pictures, and celebrates.

// First, so that it sees the page as the server sent it.
import "../live/patch.js";

import { celebrateNight } from "../board/confetti.js";
import { all, onEachPatch } from "../browser/dom.js";
import { keepFitted } from "../text/fit.js";
import { store, stored } from "../browser/storage.js";
import { offerPicture } from "./picture.js";

/** @param {HTMLElement} card True the first time only, and not on coming back from a replay. */
function isNews({ textContent }) {
  const seen = stored("sessionStorage", "night") === textContent;
  store("sessionStorage", "night", textContent);
  return !seen;
}

onEachPatch(() => {
  all("[data-saves-picture]").forEach(offerPicture);
  if (all(".of-the-night").some(isNews)) celebrateNight();
});
keepFitted();
