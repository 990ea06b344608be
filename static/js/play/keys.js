/** @import { Presses } from "./repeat.js" */
/** @import { RemoteSession } from "./session.js" */

import { commandFor, keysOf } from "./bindings.js";

/**
 * @param {PlayPage} page
 * @param {RemoteSession} session
 * @param {Presses} presses
 * @param {{onRestart?: (key: string) => void, signal?: AbortSignal}} options
 */
export function listenToKeys(page, session, presses, { onRestart, signal }) {
  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    // macOS sends no key-up for a key that is let go while Cmd is down.
    if (event.ctrlKey || event.metaKey || event.altKey) return presses.up();
    if (document.querySelector("dialog[open], input:focus, textarea:focus")) return;
    const command = commandFor(keysOf(page), event);
    const pressesButton = clicks(event) && document.querySelector(":is(a, button, summary):focus");
    if (!command || (pressesButton && !session.running)) return;
    if (command !== "pause" && command !== "restart") {
      if (!session.running) return;
      if (!event.repeat) presses.down(event.code, command, "key");
    } else if (!event.repeat) {
      if (command === "restart") onRestart?.(event.code);
      else if (session.phase === "paused") session.resume();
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
