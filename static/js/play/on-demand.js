// Most players never change a key or pick up a gamepad, so the page loads without the code for them.

/** @import { Presses } from "./repeat.js" */
/** @import { RemoteSession } from "./session.js" */

import { one } from "../dom.js";
import { connectedGamepads } from "./connected-gamepads.js";

/** @type {(page: PlayPage, onChange: (keys: Partial<Keys>) => void) => void} */
export function offerKeyEditor(page, onChange) {
  const load = async () => new (await import("./key-editor.js")).KeyEditor(page, onChange);
  one("#keys").addEventListener("toggle", load, { once: true });
}

/** @type {(session: RemoteSession, presses: Presses, onLost: () => void, until?: AbortSignal) => void} */
export function awaitGamepads(session, presses, onLost, until) {
  const waiting = new AbortController();
  const { signal } = waiting;
  async function load() {
    waiting.abort();
    const { listenToGamepads } = await import("./gamepads.js");
    if (!until?.aborted) listenToGamepads(session, presses, onLost, until);
  }
  until?.addEventListener("abort", () => waiting.abort());
  addEventListener("gamepadconnected", load, { signal });
  one("#gamepad").addEventListener("toggle", load, { signal });
  // One that was in use on the page before need not be announced again.
  if (connectedGamepads()?.length) load();
}
