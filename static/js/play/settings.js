/** @import { RemoteSession } from "./session.js" */

import { all, csrfToken, one } from "../dom.js";

/**
 * The gear, and the display preferences behind it.
 * @param {RemoteSession} session
 * @param {PlayPage} page Its preferences are changed in place.
 * @param {(change: Partial<Preferences>) => void} onChange
 */
export function setUpSettings(session, { preferences, preferencesUrl }, onChange) {
  const dialog = /** @type {HTMLDialogElement} */ (one("#settings"));
  for (const button of all("[data-command=settings]")) {
    button.onclick = () => {
      session.pause("settings");
      dialog.showModal();
    };
  }

  for (const input of /** @type {HTMLInputElement[]} */ (all("[data-preference]"))) {
    const name = /** @type {keyof Preferences} */ (input.name);
    const value = () => (input.type === "radio" ? Number(input.value) : input.checked);
    input.checked = preferences[name] === (input.type === "radio" ? value() : true);
    input.addEventListener("change", () => {
      const change = { [name]: value() };
      Object.assign(preferences, change);
      onChange(change);
      keep(preferencesUrl, change);
    });
  }

  const passThePhone = /** @type {HTMLInputElement} */ (one("#pass-the-phone"));
  passThePhone.addEventListener("change", () => {
    const target = new URL(passThePhone.dataset.leadsTo ?? "", location.href);
    if (passThePhone.checked && session.state) {
      const { game, speed, steady } = session.state;
      target.search = String(new URLSearchParams({ game, speed, steady: String(steady) }));
    }
    location.assign(target);
  });
  addEventListener("pageshow", () => (passThePhone.checked = passThePhone.defaultChecked));
}

/** @type {(url: string, change: Partial<Preferences>) => Promise<void>} */
async function keep(url, change) {
  const saved = await fetch(url, {
    method: "POST",
    headers: { "X-CSRFToken": csrfToken() },
    body: JSON.stringify(change),
    keepalive: true,
  }).catch(() => null);
  one("#not-saved").hidden = Boolean(saved?.ok);
}
