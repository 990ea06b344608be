/** @import { RemoteSession } from "../play/session.js" */

import { one, show } from "../browser/dom.js";
import { CLOSE } from "../network/link.js";
import { request } from "../network/requests.js";

const ANSWER_MS = 4000;
const FIRST_CHECK_MS = 250;

/**
 * Finds out who is signed in after the server closes the socket for a sign-in change elsewhere.
 * The socket closes before the browser has the new cookie, so the page keeps asking.
 * @param {RemoteSession} session
 * @param {number | null} account Whose the page was when it loaded.
 * @returns {() => void} To call when the session's status may have changed.
 */
export function followSignIn(session, account) {
  let timer = 0;
  let wait = FIRST_CHECK_MS;
  const refused = () =>
    typeof session.status === "object" && session.status.code === CLOSE.notYours;

  async function check() {
    if (!refused()) return;
    const response = await request("/me/whose.json", ANSWER_MS);
    const now = response?.ok ? await response.json().catch(() => null) : null;
    if (now && refused()) {
      const someoneElse = now.account !== null && now.account !== account;
      show("account", now.name);
      one("#revoked").hidden = !now.revoked;
      one("#signed-in").hidden = !someoneElse;
      one("#signed-out").hidden = someoneElse;
      if (now.account !== null && !someoneElse) return session.link.open();
    }
    checkLater();
  }

  function checkLater() {
    clearTimeout(timer);
    if (session.status === "open") wait = FIRST_CHECK_MS;
    else if (refused()) timer = setTimeout(check, (wait = Math.min(2 * wait, 60000)) / 2);
  }

  addEventListener("focus", check);
  document.addEventListener("visibilitychange", check);
  return checkLater;
}
