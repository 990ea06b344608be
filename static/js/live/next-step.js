// Lets Space, Enter and a gamepad press the page's one button for the next step.

import { all } from "../browser/dom.js";
import { CONFIRM, START, connectedGamepads } from "../controls/gamepads.js";
import { passesGuard } from "../browser/taps.js";

const POLL_MS = 40;

function pressNextStep() {
  const button = all("[data-next]").find((each) => each.offsetParent);
  if (button && !document.querySelector("dialog[open]") && passesGuard()) button.click();
}

/** @param {KeyboardEvent} event */
export function onKeyDown(event) {
  const target = /** @type {Element} */ (event.target);
  const hasOwnUse = target.closest?.("a, button, input, select, summary, dialog");
  const isPlain = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey);
  if (![" ", "Enter"].includes(event.key) || hasOwnUse || !isPlain) return;
  if (all("[data-next]").some((each) => each.offsetParent)) event.preventDefault();
  pressNextStep();
}

export function listenForNextStep() {
  let [wasDown, timer] = [true, 0];
  function poll() {
    const pads = connectedGamepads() ?? [];
    const isDown = pads.some(({ buttons }) => [CONFIRM, START].some((n) => buttons[+n]?.pressed));
    // A turn listens to the gamepad itself.
    if (isDown && !wasDown && !document.querySelector(".play-area")) pressNextStep();
    wasDown = isDown;
    clearTimeout(timer);
    if (pads.length) timer = setTimeout(poll, POLL_MS);
  }
  addEventListener("keydown", onKeyDown);
  addEventListener("gamepadconnected", poll);
  poll();
}
