// Controls the screen inside the host's page, through its iframe's data attributes.

import { all, onEachPage } from "../browser/dom.js";
import { store, stored } from "../browser/storage.js";

onEachPage((signal) => {
  const [frame] = /** @type {HTMLIFrameElement[]} */ (all("#show"));
  if (!frame) return;
  const [area] = all(".play-area");
  const [sound] = /** @type {HTMLInputElement[]} */ (all("#show-sound"));

  function direct() {
    const isPlayedHere = area && !area.hidden;
    const playing = document.body.matches(".beside") ? "race" : "resting";
    frame.dataset.mode = isPlayedHere ? playing : "show";
  }

  /** @param {boolean} isMuted */
  function mute(isMuted) {
    frame.toggleAttribute("data-muted", isMuted);
    store("localStorage", "show is muted", isMuted);
  }

  function load() {
    if (frame.src) return;
    frame.src = frame.dataset.kept ?? "";
  }

  mute(stored("localStorage", "show is muted") ?? frame.hasAttribute("data-muted"));
  direct();
  if (sound) {
    sound.checked = !frame.hasAttribute("data-muted");
    sound.onchange = () => mute(!sound.checked);
  }
  if (!area) return load();
  // The turn comes first: the screen is fetched once that can be played.
  const watcher = new MutationObserver(follow);
  function follow() {
    direct();
    if (area.dataset.connected) load();
  }
  watcher.observe(area, { attributeFilter: ["hidden", "data-connected"] });
  signal.addEventListener("abort", () => watcher.disconnect());
  follow();
});
