/** @import { Presses } from "./repeat.js" */

import { COLUMNS } from "../board/draw.js";
import { all, one } from "../dom.js";

const TAP_WANDER_PX = 12;
const TAP_MS = 500;
const SWIPE_CELLS = 2;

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

  one(".table").addEventListener("contextmenu", (event) => {
    if (!(/** @type {Element} */ (event.target).closest("a"))) event.preventDefault();
  });
  // Safari zooms on a double tap and magnifies on a long press, whatever `touch-action` says.
  for (const area of all(".pad, #well, [data-action]")) {
    area.addEventListener("touchstart", (event) => event.cancelable && event.preventDefault());
  }
}

/**
 * On the well, a tap turns, a slide moves, and a swipe down drops.
 * @param {HTMLElement} well
 * @param {(action: Action) => boolean} act
 * @returns {() => void} Abandons the gesture under way.
 */
export function listenToGestures(well, act) {
  /** @type {{id: number, x: number, y: number, since: number, wandered: boolean} | null} */
  let finger = null;
  const cell = () => well.clientWidth / COLUMNS;

  well.addEventListener("pointerdown", (event) => {
    if (finger || event.button !== 0) return;
    const { pointerId: id, clientX: x, clientY: y, timeStamp: since } = event;
    well.setPointerCapture(id);
    finger = { id, x, y, since, wandered: false };
  });
  well.addEventListener("pointermove", (event) => {
    if (finger?.id !== event.pointerId) return;
    const [across, down] = [event.clientX - finger.x, event.clientY - finger.y];
    finger.wandered ||= Math.hypot(across, down) > TAP_WANDER_PX;
    const columns = Math.trunc(across / cell());
    // A swipe down drifts sideways, and must not move the piece off its aim.
    if (!columns || Math.abs(across) < Math.abs(down)) return;
    for (let step = 0; step < Math.abs(columns); step++) act(columns < 0 ? "left" : "right");
    finger.x += columns * cell();
    finger.y = event.clientY;
  });
  well.addEventListener("pointerup", (event) => {
    if (finger?.id !== event.pointerId) return;
    const { y, since, wandered } = finger;
    finger = null;
    if (event.clientY - y > SWIPE_CELLS * cell()) act("hard_drop");
    else if (!wandered && event.timeStamp - since < TAP_MS) act("rotate_cw");
  });
  const abandon = () => void (finger = null);
  well.addEventListener("pointercancel", abandon);
  well.addEventListener(
    "lostpointercapture",
    (event) => finger?.id === event.pointerId && abandon(),
  );
  return abandon;
}
