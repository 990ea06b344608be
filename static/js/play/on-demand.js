// Most players never change a key, pick up a gamepad or take the lesson, so the page loads without
// the code for them.

/** @import { Presses } from "./repeat.js" */
/** @import { RemoteSession } from "./session.js" */

import { one } from "../dom.js";
import { keepTrying } from "../requests.js";
import { connectedGamepads } from "./connected-gamepads.js";

/**
 * @param {string} path From this folder.
 * @param {AbortSignal} [until]
 * @returns {Promise<any>} Null if the page has moved on meanwhile.
 */
export async function loadModule(path, until) {
  const module = await keepTrying(
    // Chromium remembers that an address has failed, and would not ask for it again.
    (failures) => import(failures ? `${path}?${Date.now()}` : path).catch(() => null),
    () => !until?.aborted,
  );
  return until?.aborted ? null : module;
}

/** @type {(page: PlayPage, onChange: (keys: KeyChanges) => void, until?: AbortSignal) => void} */
export function offerKeyEditor(page, onChange, until) {
  async function load() {
    const message = one("#keys-message");
    message.textContent = gettext("Waiting for the server…");
    /** @type {typeof import("./key-editor.js") | null} */
    const module = await loadModule("./key-editor.js", until);
    message.textContent = "";
    if (module) new module.KeyEditor(page, onChange);
  }
  one("#keys").addEventListener("toggle", load, { once: true });
}

/** @type {(session: RemoteSession, presses: Presses, onLost: () => void, until?: AbortSignal) => void} */
export function awaitGamepads(session, presses, onLost, until) {
  const waiting = new AbortController();
  const { signal } = waiting;
  async function load() {
    waiting.abort();
    /** @type {typeof import("./gamepads.js") | null} */
    const module = await loadModule("./gamepads.js", until);
    module?.listenToGamepads(session, presses, onLost, until);
  }
  until?.addEventListener("abort", () => waiting.abort());
  addEventListener("gamepadconnected", load, { signal });
  one("#gamepad").addEventListener("toggle", load, { signal });
  // One that was in use on the page before need not be announced again.
  if (connectedGamepads()?.length) load();
}
