// The lobby, in which phones join before the host starts.

import { all, onEachPage, one, pageData } from "../browser/dom.js";
import { follower } from "../live/follow.js";
import { setUpForecast } from "./forecast.js";
import { setUpOptions } from "./options.js";

const CROWD = 12;

onEachPage((signal) => {
  if (!all(".lobby").length) return;
  const form = /** @type {HTMLFormElement} */ (one("#set-up"));
  const box = /** @type {HTMLInputElement} */ (one("#no-phone [name=players]"));
  const forecastSoon = setUpForecast(form);
  const seen = new Set(all("[data-guest]").map(({ dataset }) => dataset.guest));

  function welcome() {
    const guests = all("[data-guest]");
    one(".guests").classList.toggle("many", guests.length > CROWD);
    for (const guest of guests) {
      if (!seen.has(guest.dataset.guest)) guest.classList.add("new");
      seen.add(guest.dataset.guest);
    }
    forecastSoon();
  }

  setUpOptions(pageData().presets)();
  form.addEventListener("input", forecastSoon);
  // Someone who typed their name and pressed Start means to play.
  form.addEventListener("formdata", ({ formData }) => formData.append("players", box.value));
  // A box would drop the line breaks of a class list.
  box.addEventListener("paste", (event) => {
    const list = event.clipboardData?.getData("text").trim() ?? "";
    if (!box.form || !/[\n\r]/.test(list)) return;
    event.preventDefault();
    const body = new FormData(box.form);
    body.set("players", list);
    follower.visit(box.form.action, body);
  });
  addEventListener("patched", welcome, { signal });
  welcome();
});
