/** @import { Presses } from "./repeat.js" */
/** @import { RemoteSession } from "./session.js" */

/** @type {Record<string, Action | undefined>} */
const ACTIONS = {
  arrowleft: "left",
  arrowright: "right",
  arrowup: "rotate_cw",
  arrowdown: "soft_drop",
  " ": "hard_drop",
  z: "rotate_ccw",
  c: "hold",
};

/**
 * The letter on the key or, in an alphabet that has no such letters, the key in its place.
 * @param {KeyboardEvent} event
 */
function keyName({ key = "", code }) {
  const foreignLetter = /^\p{L}\p{M}*$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return (foreignLetter ? code.replace("Key", "") : key).toLowerCase();
}

/**
 * @param {RemoteSession} session
 * @param {Presses} presses
 */
export function listenToKeys(session, presses) {
  addEventListener("keydown", (event) => {
    // macOS sends no key-up for a key that is let go while Cmd is down.
    if (event.ctrlKey || event.metaKey || event.altKey) return presses.up();
    if (document.querySelector("dialog[open], input:focus, textarea:focus")) return;
    const name = keyName(event);
    const action = ACTIONS[name];
    if (action && session.running) {
      event.preventDefault();
      if (!event.repeat) presses.down(event.code, action, "key");
    } else if (name === "p" && !event.repeat) {
      if (session.phase === "paused") session.resume();
      else session.pause("player");
    }
  });
  addEventListener("keyup", (event) => {
    // Firefox would click the focused button on this key-up.
    if (event.key === " " && session.running) event.preventDefault();
    presses.up(event.code);
  });
}
