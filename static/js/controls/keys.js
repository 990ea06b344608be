/** @import { Presses } from "./repeat.js" */
/** @import { RemoteSession } from "../play/session.js" */

import { passesGuard } from "../browser/taps.js";
import { commandFor, isControl, keysOf, usesControl } from "./bindings.js";

/**
 * @param {PlayPage} page
 * @param {RemoteSession} session
 * @param {Presses} presses
 * @param {{onRestart?: (key: string) => void, signal?: AbortSignal}} options
 */
export function listenToKeys(page, session, presses, { onRestart, signal }) {
  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const keys = keysOf(page);
    const command = commandFor(keys, event);
    const plays = command && command !== "pause" && command !== "restart";
    // With Ctrl as one of the game's keys, the others are pressed while it is down.
    const isShortcut =
      event.ctrlKey && !(command && isControl(event)) && !(plays && usesControl(keys));
    // macOS sends no key-up for a key that is let go while Cmd is down.
    if (isShortcut || event.metaKey || event.altKey) return presses.up();
    if (document.querySelector("dialog[open], input:focus, textarea:focus")) return;
    const pressesButton = clicks(event) && document.querySelector(":is(a, button, summary):focus");
    if (!command || (pressesButton && !session.running)) return;
    if (plays) {
      if (!event.repeat) presses.down(event.code, command, "key");
      if (!session.running) return;
    } else if (!event.repeat) {
      if (command === "restart") {
        if (session.phase !== "over" || passesGuard()) onRestart?.(event.code);
      } else if (session.phase === "paused") session.resume();
      else session.pause("player");
    }
    event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  function onKeyUp(event) {
    // Firefox would click the focused button on this key-up.
    if (clicks(event) && session.running) event.preventDefault();
    presses.up(event.code);
  }

  addEventListener("keydown", onKeyDown, { signal });
  addEventListener("keyup", onKeyUp, { signal });
}

/** @param {KeyboardEvent} event */
const clicks = ({ key }) => key === " " || key === "Enter";
