/** @import { Presses } from "./repeat.js" */
/** @import { RemoteSession } from "../play/session.js" */

import { all, show } from "../browser/dom.js";
import { passesGuard } from "../browser/taps.js";

// Twice a frame, so that a press is never a frame late.
const POLL_MS = 8;
// The stick lets go nearer the middle than it takes hold, or it would chatter at the edge.
const [STICK_ON, STICK_OFF] = [0.6, 0.4];
// A thumb that is on its way sideways rolls over the top of the cross, so Up waits this long.
const BRUSH_MS = 32;
// The standard mapping's numbers. The face buttons are 0 to 3: bottom, right, left and top.
export const [CONFIRM, CANCEL, START] = ["0", "1", "9"];
const [UP, LEFT, RIGHT] = ["12", "14", "15"];
/** @type {Record<string, Action | undefined>} */
const ACTIONS = {
  0: "rotate_cw",
  1: "rotate_ccw",
  2: "hold",
  3: "hard_drop",
  4: "hold",
  5: "hold",
  12: "hard_drop",
  13: "soft_drop",
  14: "left",
  15: "right",
  "stick left": "left",
  "stick right": "right",
  "stick down": "soft_drop",
};

/** @returns {Gamepad[] | null} Null if the browser keeps them from this page. */
export function connectedGamepads() {
  try {
    return [...navigator.getGamepads()]
      .filter((pad) => pad !== null)
      .filter((pad) => pad.connected);
  } catch {
    return null;
  }
}

/**
 * @param {RemoteSession} session
 * @param {Presses} presses
 * @param {() => void} onLost
 * @param {AbortSignal} [signal]
 */
export function listenToGamepads(session, presses, onLost, signal) {
  /** @type {string[]} The controls held on any gamepad, since a browser may list one twice. */
  let held = [];
  /** @type {number[]} The gamepads that were pressed last. Losing any other does not pause. */
  let inUse = [];
  let [timer, usableBefore, upTimer] = [0, 0, 0];

  function poll() {
    clearTimeout(timer);
    const found = connectedGamepads();
    const usable = (found ?? []).filter(({ mapping }) => mapping === "standard");
    const before = held;
    const down = usable.map((pad) => controlsDown(pad, before));
    held = [...new Set(down.flat())];
    for (const control of before) if (!held.includes(control)) presses.up(`pad ${control}`);
    const brushesUp = [...before, ...held].some((control) => [LEFT, RIGHT].includes(control));
    if (brushesUp) {
      clearTimeout(upTimer);
      upTimer = 0;
    } else if (upTimer && !held.includes(UP)) pressUp();
    for (const control of held.filter((each) => !before.includes(each))) {
      if (control !== UP) press(control);
      else if (!brushesUp) upTimer = setTimeout(pressUp, BRUSH_MS);
    }
    if (held.some((control) => !before.includes(control))) inUse = [];
    const pressing = usable.filter((_, place) => down[place].length).map(({ index }) => index);
    inUse = [...new Set([...inUse, ...pressing])];
    if (inUse.length && !usable.some(({ index }) => inUse.includes(index))) {
      inUse = [];
      onLost();
    }
    if (!usable.length || !usableBefore) show("gamepad", describe(found, usable.length));
    usableBefore = usable.length;
    if (usable.length) timer = setTimeout(poll, POLL_MS);
  }

  function pressUp() {
    clearTimeout(upTimer);
    upTimer = 0;
    press(UP);
    if (!held.includes(UP)) presses.up(`pad ${UP}`);
  }

  /** @param {string} control */
  function press(control) {
    const [action, wasRunning] = [ACTIONS[control], session.running];
    if (action) presses.down(`pad ${control}`, action, "key");
    if (!wasRunning) answerThePage(control);
    else if (control === START) session.pause("player");
  }

  addEventListener("gamepadconnected", poll, { signal });
  addEventListener("gamepaddisconnected", poll, { signal });
  signal?.addEventListener("abort", () => [timer, upTimer].forEach(clearTimeout));
  poll();
}

/** @type {(pad: Gamepad, before: string[]) => string[]} */
function controlsDown({ buttons, axes: [x, y] }, before) {
  const down = [...buttons.keys()].filter((number) => buttons[number].pressed).map(String);
  // Only the way that it leans most counts. Up does nothing: a hard drop must not be a slip.
  const [way, lean] =
    Math.abs(x) >= Math.abs(y) ? [x < 0 ? "left" : "right", Math.abs(x)] : ["down", y];
  const stick = `stick ${way}`;
  return lean > (before.includes(stick) ? STICK_OFF : STICK_ON) ? [...down, stick] : down;
}

/**
 * Presses Ready, Resume or Play again, under the same guard as a tap.
 * @param {string} control
 */
function answerThePage(control) {
  const dialogs = /** @type {HTMLDialogElement[]} */ (all("dialog[open]"));
  if (!(dialogs.length ? [CANCEL, START] : [CONFIRM, START]).includes(control)) return;
  if (!passesGuard()) return;
  const inView = all("[data-next], [data-panel] .primary").find((button) => button.offsetParent);
  if (dialogs.length) dialogs.at(-1)?.close();
  else inView?.click();
}

/** @type {(found: Gamepad[] | null, usable: number) => string} */
function describe(found, usable) {
  if (usable) return gettext("A gamepad is connected.");
  if (found?.length) return gettext("This browser does not know that gamepad's layout.");
  if (isSecureContext) {
    return found
      ? gettext("Connect a gamepad and press one of its buttons.")
      : gettext("This browser offers no gamepads.");
  }
  return found
    ? gettext("Connect a gamepad and press one of its buttons. Some browsers need HTTPS for it.")
    : gettext("This browser offers no gamepads on plain HTTP. They need HTTPS.");
}
