// Gets changed preferences to the server, however long it is away. Until it has them they wait in
// the browser, by the address that they are for, which says whose they are.

import { all, csrfToken } from "../dom.js";
import { request } from "../requests.js";
import { store, stored } from "../storage.js";

const ANSWER_MS = 3000;
const RETRY_MS = 2000;
// Sending these again could not help: the change is not valid, or its contest is gone.
const HOPELESS = [400, 404];

/** @type {Record<string, Partial<Preferences> | undefined>} */
const unsaved = stored("localStorage", "unsaved preferences") ?? {};

export class PreferenceKeeper {
  /** @param {PlayPage} page Whatever was left unsaved on an earlier visit is put in force. */
  constructor({ preferences, preferencesUrl }) {
    this.url = preferencesUrl;
    this.sending = false;
    this.retryTimer = 0;
    Object.assign(preferences, unsaved[this.url]);
    for (const url of Object.keys(unsaved)) url === this.url ? this.flush() : send(url);
  }

  /** @param {Partial<Preferences>} change */
  keep(change) {
    unsaved[this.url] = { ...unsaved[this.url], ...change };
    store("localStorage", "unsaved preferences", unsaved);
    this.flush();
  }

  /**
   * One at a time, so that an older change cannot overtake a newer.
   * @private
   */
  async flush() {
    if (this.sending) return;
    clearTimeout(this.retryTimer);
    this.sending = true;
    let status;
    do status = await send(this.url);
    while (status === 204 && unsaved[this.url]);
    this.sending = false;

    const serverAway = status === 0 || status === 429 || status >= 500;
    // The turn may be over by now, and its settings gone from the page.
    for (const note of all("#not-saved-yet")) note.hidden = !serverAway;
    for (const note of all("#not-saved")) note.hidden = serverAway || status === 204;
    if (serverAway) this.retryTimer = setTimeout(() => this.flush(), RETRY_MS);
  }
}

/**
 * @param {string} url
 * @returns {Promise<number>} The answer's status, or 0 if there was none.
 */
async function send(url) {
  const sent = unsaved[url];
  const response = await request(url, ANSWER_MS, {
    method: "POST",
    headers: { "X-CSRFToken": csrfToken() },
    body: JSON.stringify(sent),
    keepalive: true,
  });
  if (response && (response.ok || HOPELESS.includes(response.status)) && unsaved[url] === sent) {
    delete unsaved[url];
    store("localStorage", "unsaved preferences", unsaved);
  }
  return response?.status ?? 0;
}
