// Looks after the screen in a frame, on the host's page or a waiting phone's.

import { onKeyDown } from "./next-step.js";

const RETRY_MS = 2000;

/** @param {Event} event */
function onLoad({ target: frame }) {
  if (!(frame instanceof HTMLIFrameElement && frame.src)) return;
  // A click on the screen takes the keys there. An error page, unlike it, would never try again.
  if (frame.contentDocument?.querySelector(".screen")) {
    frame.contentWindow?.addEventListener("keydown", onKeyDown);
  } else {
    setTimeout(() => frame.contentWindow?.location.replace(frame.src), RETRY_MS);
  }
}

export function watchFrames() {
  document.addEventListener("load", onLoad, true);
}
