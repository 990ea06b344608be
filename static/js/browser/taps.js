// Keeps a tap from landing on what the last one opened: a page, a dialog, a fold or a card. While
// the body has `data-guard`, forms.css lets no tap reach a control other than the game's own.

import { store, stored } from "./storage.js";

// Someone who taps on purpose every half second gets through.
const DOUBLE_TAP_MS = 450;
const SAME_SPOT_PX = 24;
const LONGEST_GUARD_MS = 5000;
/** How long a player goes on tapping after their game has suddenly ended. */
export const LEFTOVER_MS = 700;

const { dataset } = document.body;
const onThePageBefore = stored("sessionStorage", "tap");
/** @type {{at: number, x: number, y: number}} The last tap. One dated in the future is ignored. */
let last = onThePageBefore?.at <= Date.now() ? onThePageBefore : { at: -Infinity, x: NaN, y: NaN };
let [earliest, latest, timer] = [0, 0, 0];
/** When a finger came down whose tap is not yet complete. */
let pressedAt = -Infinity;
/** @type {{by: HTMLElement, at: number} | null} */
let sent = null;

/** @param {number} [atLeast] Without it, there is a guard only if there has just been a tap. */
export function guardAgainstTaps(atLeast = 0) {
  const now = Date.now();
  // That finger was aimed at what was there before, and its tap must not be swallowed.
  if (!atLeast && now - pressedAt < DOUBLE_TAP_MS) return;
  if (!isGuarded()) latest = now + LONGEST_GUARD_MS;
  earliest = Math.max(earliest, now + atLeast);
  // Most are over before anyone could notice, and showing those would only flicker.
  dataset.guard = atLeast ? "shown" : (dataset.guard ?? "unseen");
  liftWhenQuiet();
}

export const isGuarded = () => "guard" in dataset;

/** Whether a key or gamepad button may press a page's button now. It counts as a tap. */
export function passesGuard() {
  noteTap({ clientX: NaN, clientY: NaN });
  return !isGuarded();
}

/** @param {{clientX: number, clientY: number}} place */
function noteTap({ clientX: x, clientY: y }) {
  last = { at: Date.now(), x, y };
  store("sessionStorage", "tap", last);
  if (isGuarded()) dataset.guard = "shown";
}

/**
 * Whether this is the second half of a double tap, as on Resume, which the well must ignore.
 * @param {PointerEvent} event
 */
export function repeatsLastTap({ clientX, clientY }) {
  return isGuarded() && Math.hypot(clientX - last.x, clientY - last.y) < SAME_SPOT_PX;
}

function liftWhenQuiet() {
  clearTimeout(timer);
  const wait = Math.min(latest, Math.max(earliest, last.at + DOUBLE_TAP_MS)) - Date.now();
  if (wait > 0) {
    timer = setTimeout(liftWhenQuiet, wait);
  } else {
    delete dataset.guard;
    dispatchEvent(new Event("unguarded"));
  }
}

/** @param {MouseEvent} event */
const isPlay = ({ target }) => /** @type {Element} */ (target).closest?.("[data-action], #well");

/** @param {MouseEvent} event */
function onPress(event) {
  if (isPlay(event)) return;
  if (isGuarded()) noteTap(event);
  else pressedAt = Date.now();
}

/** @param {MouseEvent} event */
function onClick(event) {
  pressedAt = -Infinity;
  // A click from the keyboard has no detail.
  if (event.detail && !isGuarded() && !isPlay(event)) noteTap(event);
}

/**
 * Stops a form being sent twice, which would make the browser drop the first answer.
 * @param {SubmitEvent} event
 */
function onSubmit(event) {
  guardAgainstTaps();
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.method !== "post" || "inPlace" in form.dataset) return;
  const by = event.submitter ?? form;
  if (sent?.by === by && Date.now() - sent.at < LONGEST_GUARD_MS) event.preventDefault();
  else sent = { by, at: Date.now() };
}

addEventListener("pointerdown", onPress, true);
addEventListener("click", onClick, true);
addEventListener("submit", onSubmit);
addEventListener("pageswapped", () => guardAgainstTaps(LEFTOVER_MS));
addEventListener("patched", () => guardAgainstTaps());
addEventListener("pageshow", () => (sent = null));
new MutationObserver(() => guardAgainstTaps()).observe(document.body, {
  subtree: true,
  attributeFilter: ["open"],
});

// A page that may open while someone is still tapping arrives with its guard already up.
latest = Date.now() + LONGEST_GUARD_MS;
guardAgainstTaps(isGuarded() ? LEFTOVER_MS : 0);
