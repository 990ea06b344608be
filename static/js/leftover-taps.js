import { one } from "./dom.js";

const QUIET_MS = 700;

/**
 * The page's `.settling` part ignores taps. This wakes it once the last player has stopped
 * hammering the screen.
 * @param {() => void} onQuiet
 */
export function outwaitLeftoverTaps(onQuiet) {
  let timer = setTimeout(wake, QUIET_MS);

  function wake() {
    removeEventListener("pointerdown", waitAgain);
    one(".settling").classList.remove("settling");
    onQuiet();
  }

  /** @param {Event} event */
  function waitAgain({ target }) {
    // Someone who is eager to press the main button must not keep it waiting by doing so.
    if (/** @type {Element} */ (target).closest(".primary")) return;
    clearTimeout(timer);
    timer = setTimeout(wake, QUIET_MS);
  }

  addEventListener("pointerdown", waitAgain);
}
