/** @import { Gesture, Point } from "./gestures.js" */
/** @import { Presses } from "./repeat.js" */

import { COLUMNS } from "../board/draw.js";
import { all, one } from "../browser/dom.js";
import { repeatsLastTap } from "../browser/taps.js";
import { FLICK_MS, recognise } from "./gestures.js";

/** @param {Presses} presses */
export function listenToButtons(presses) {
  for (const button of all("[data-action]")) {
    const action = /** @type {Action} */ (button.dataset.action);
    button.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      button.setPointerCapture(event.pointerId);
      button.classList.add("pressed");
      presses.down(`pointer ${event.pointerId}`, action, "touch");
    });
    for (const type of /** @type {const} */ ([
      "pointerup",
      "pointercancel",
      "lostpointercapture",
    ])) {
      button.addEventListener(type, (event) => {
        button.classList.remove("pressed");
        presses.up(`pointer ${event.pointerId}`);
      });
    }
    // A keyboard or a screen reader clicks without any pointer going down.
    button.addEventListener("click", (event) => event.detail === 0 && presses.act(action));
  }

  one(".play-area").addEventListener("contextmenu", (event) => {
    if (!(/** @type {Element} */ (event.target).closest("a"))) event.preventDefault();
  });
  // Safari zooms on a double tap and magnifies on a long press, whatever `touch-action` says.
  for (const area of all(".pad, #well, [data-action]")) {
    area.addEventListener("touchstart", (event) => event.cancelable && event.preventDefault());
  }
}

/**
 * @param {HTMLElement} well
 * @param {(action: Action) => boolean} act
 * @returns {() => void} Abandons the gesture under way.
 */
export function listenToGestures(well, act) {
  /** @type {Gesture | null} */
  let gesture = null;
  let stillTimer = 0;

  /** @param {Point} point */
  function follow(point) {
    const reading = recognise(gesture, point);
    gesture = reading.gesture;
    for (const action of reading.actions) act(action);
  }

  /** @type {(kind: Point["kind"]) => (event: PointerEvent) => void} */
  const listener = (kind) => (event) => {
    if (kind === "down") {
      if (event.button !== 0 || repeatsLastTap(event)) return;
      well.setPointerCapture(event.pointerId);
    } else if (event.pointerId !== gesture?.finger) return;
    const cell = well.clientWidth / COLUMNS;
    const [x, y, time] = [event.clientX / cell, event.clientY / cell, event.timeStamp];
    const point = { kind, finger: event.pointerId, x, y, time };
    follow(point);
    if (kind !== "move") return;
    // A finger that stops sends nothing, and the piece may still be owed rows.
    clearTimeout(stillTimer);
    const stopped = gesture;
    stillTimer = setTimeout(() => {
      if (gesture === stopped) follow({ ...point, time: time + FLICK_MS });
    }, FLICK_MS);
  };

  well.addEventListener("pointerdown", listener("down"));
  well.addEventListener("pointermove", listener("move"));
  well.addEventListener("pointerup", listener("up"));
  well.addEventListener("pointercancel", listener("cancel"));
  well.addEventListener("lostpointercapture", listener("cancel"));
  return () => void (gesture = null);
}
