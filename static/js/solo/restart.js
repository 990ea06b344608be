/** @import { RemoteSession } from "../play/session.js" */

import { one } from "../browser/dom.js";

// solo.css fills the bar in the same time.
const HOLD_MS = 700;

/**
 * Starts a new solo session on a key press. If this one has been played, the key must be held.
 * @param {RemoteSession} session
 * @param {string} key
 */
export function restartOnKey(session, key) {
  const { state, phase } = session;
  if (!state || !phase) return;
  if (!session.isBeingPlayed) return session.startNew();

  const notice = one("#restarting");
  const holding = new AbortController();
  const letGo = () => {
    clearTimeout(timer);
    holding.abort();
    notice.hidden = true;
  };
  const timer = setTimeout(() => {
    letGo();
    if (session.state?.session === state.session) session.startNew();
  }, HOLD_MS);
  const { signal } = holding;
  addEventListener("keyup", ({ code }) => code === key && letGo(), { signal });
  // macOS sends no key-up for a key that is let go while Cmd is down.
  addEventListener("keydown", ({ metaKey }) => metaKey && letGo(), { signal });
  addEventListener("blur", letGo, { signal });
  notice.hidden = false;
}
