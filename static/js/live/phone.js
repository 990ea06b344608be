// What only a guest's phone does: it cheers, and it calls its owner.

/** @import { Link } from "../link.js" */

import { all } from "../dom.js";
import { playNotes, wakeAudioOnTaps } from "../sound.js";

// A little over the server's second, so that no cheer which is shown here is dropped there.
const CHEER_EVERY_MS = 1100;
const CALL = [659, 880, 659, 880, 1175];

/** @param {Link} link */
export function setUpPhone(link) {
  let resting = false;
  wakeAudioOnTaps(() => true);
  addEventListener("toggle", ({ target }) => watchWhileOpen(/** @type {Element} */ (target)), true);
  // On a slow network it may have been opened before this script arrived.
  all(".watch[open]").forEach(watchWhileOpen);
  addEventListener("click", ({ target }) => {
    const button = /** @type {Element} */ (target).closest("button[data-cheer]");
    if (!button || resting) return;
    resting = true;
    link.send({ type: "cheer", sign: button.getAttribute("data-cheer") });
    button.classList.add("sent");
    setTimeout(() => {
      resting = false;
      button.classList.remove("sent");
    }, CHEER_EVERY_MS);
  });
}

/** @param {Element} fold */
function watchWhileOpen(fold) {
  const isOpen = fold.hasAttribute("open");
  const frame = fold.querySelector("iframe");
  // Replacing adds nothing to the history, so Back still leaves the page.
  frame?.contentWindow?.location.replace(isOpen ? (frame.dataset.src ?? "") : "about:blank");
}

export function callPlayer() {
  playNotes(CALL, { seconds: 0.12, volume: 0.2 });
  // eslint-disable-next-line compat/compat -- Only some Android phones have it.
  navigator.vibrate?.([200, 100, 200]);
}
