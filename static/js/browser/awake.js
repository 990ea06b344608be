// Keeps the screen on.

import { store, stored } from "./storage.js";

/** Whether wake locks work: not over plain HTTP, nor from the iOS home screen before 18.4. */
const hasWakeLock = () => "wakeLock" in navigator && !navigator.standalone;

export function keepAwake() {
  const renewals = [];
  if ("wakeLock" in navigator) renewals.push(wakeLock());
  if (!hasWakeLock()) renewals.push(blankVideo());
  for (const renew of renewals) {
    document.addEventListener("visibilitychange", renew);
    // Safari allows either only after a tap or a key.
    for (const type of ["pointerup", "keydown"]) addEventListener(type, renew);
    renew();
  }
}

/** @param {HTMLElement} advice Shown once a device, since the video trick may not work. */
export function warnOfSleepOnce(advice) {
  if (hasWakeLock() || stored("localStorage", "told about sleep")) return;
  advice.hidden = false;
  store("localStorage", "told about sleep", true);
}

function wakeLock() {
  /** @type {WakeLockSentinel | null} */
  let lock = null;
  let asking = false;
  return async () => {
    if (asking || document.hidden || (lock && !lock.released)) return;
    asking = true;
    // eslint-disable-next-line compat/compat -- It has been found by the caller.
    lock = await navigator.wakeLock.request("screen").catch(() => null);
    asking = false;
  };
}

/**
 * Keeps the screen on with a canvas stream, which Chromium and Firefox take for a video call.
 * Libraries for this play a film with a silent sound track, which would stop the room's music.
 */
function blankVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const video = Object.assign(document.createElement("video"), { id: "awake", muted: true });
  video.setAttribute("playsinline", "");
  video.setAttribute("aria-hidden", "true");
  // A television's browser may have been built without streams.
  if (!canvas.captureStream) return () => {};
  video.srcObject = canvas.captureStream();
  // Outside the body, whose contents are replaced for each turn.
  document.documentElement.append(video);
  return () => {
    if (!video.paused) return;
    pen.fillRect(0, 0, 2, 2);
    video.play().catch(() => {});
  };
}
