// What only a guest's phone does: it sends cheers, and chimes for its owner's turn.

/** @import { Link } from "../network/link.js" */

import { playNotes, wakeAudioOnTaps } from "../music/tones.js";

// A little over the server's second, so that no cheer which is shown here is dropped there.
const CHEER_EVERY_MS = 1100;
const CALL = [659, 880, 659, 880, 1175];

/** @param {Link} link */
export function setUpPhone(link) {
  let resting = false;
  // A browser lets the phone chime only after it has been tapped.
  wakeAudioOnTaps(() => true);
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

export function callPlayer() {
  playNotes(CALL, { seconds: 0.12, volume: 0.2 });
  // Only some Android phones have it.
  if (navigator.vibrate) navigator.vibrate([200, 100, 200]);
}
