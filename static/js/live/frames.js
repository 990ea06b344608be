// Watches the screen's iframe on a host's or guest's page: passes keys on, retries failed loads.

import { onKeyDown } from "./next-step.js";

const RETRY_MS = 2000;

/** @param {Event} event */
function onLoad({ target: frame }) {
  if (!(frame instanceof HTMLIFrameElement && frame.src)) return;
  // A click on the screen moves the focus there. An error page would never retry by itself.
  if (frame.contentDocument?.querySelector(".screen")) {
    frame.contentWindow?.addEventListener("keydown", onKeyDown);
  } else {
    setTimeout(() => frame.contentWindow?.location.replace(frame.src), RETRY_MS);
  }
}

export function watchFrames() {
  document.addEventListener("load", onLoad, true);
}
