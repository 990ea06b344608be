// What every page of results does: it fits its names, saves pictures, and celebrates.

// First, so that it sees the page as the server sent it.
import "../live/patch.js";

import { celebrateNight } from "../confetti.js";
import { all, onEachPage, onEachPatch, one } from "../dom.js";
import { Finale } from "../finale.js";
import { keepFitted } from "../fit.js";
import { request } from "../requests.js";
import { store, stored } from "../storage.js";
import { isGuarded } from "../taps.js";
import { offerPicture } from "./picture.js";

const ANSWER_MS = 5000;

/** @type {(name: string, outcome: unknown) => boolean} Coming back from a replay is no news. */
function isNews(name, outcome) {
  const seen = stored("sessionStorage", name) === outcome;
  store("sessionStorage", name, outcome);
  return !seen;
}

function offerButtons() {
  if (!isGuarded()) for (const button of all("[data-waits]")) button.removeAttribute("disabled");
}

function skipOnScreensToo() {
  const form = /** @type {HTMLFormElement} */ (one("#skip"));
  request(form.action, ANSWER_MS, { method: "POST", body: new FormData(form) });
}

onEachPage((signal) => {
  const [results] = all("#results");
  if (!results) return;
  if (isNews("finale", results.dataset.outcome) && results.classList.contains("finale-due")) {
    const finale = new Finale(results, undefined, skipOnScreensToo);
    addEventListener("patched", () => finale.keepUp(), { signal });
    signal.addEventListener("abort", () => finale.end());
    finale.play();
  }
  results.classList.remove("finale-due");
});

onEachPatch(() => {
  offerButtons();
  all("[data-saves-picture]").forEach(offerPicture);
  if (all(".of-the-night").some((card) => isNews("night", card.textContent))) celebrateNight();
});
addEventListener("unguarded", offerButtons);
keepFitted();
