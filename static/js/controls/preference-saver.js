// Sends changed preferences to the server, retrying for as long as it is down. Meanwhile they wait
// in the browser, under the URL that they are for, which says whose they are.

import { all, csrfToken } from "../browser/dom.js";
import { request } from "../network/requests.js";
import { store, stored } from "../browser/storage.js";
import { keysOf, overlay } from "./bindings.js";

const ANSWER_MS = 3000;
const RETRY_MS = 2000;
// These are never sent again: the change is not valid, its contest is gone, or somebody has signed
// in or out, so that it may have been made by someone other than the page's owner.
const HOPELESS = [400, 403, 404, 409];

const STORED_AS = "unsaved preferences";

/** @type {() => Record<string, PreferenceChange | undefined>} Unsent changes, from all tabs. */
const onDisk = () => stored("localStorage", STORED_AS) ?? {};
const unsaved = onDisk();

/** @type {(older: PreferenceChange, newer?: PreferenceChange) => PreferenceChange} */
function merged(older, newer = {}) {
  const both = { ...older, ...newer };
  return older.keys && newer.keys ? { ...both, keys: overlay(older.keys, newer.keys) } : both;
}

export class PreferenceSaver {
  /** @param {PlayPage} page Whatever was left unsaved on an earlier visit is put in force. */
  constructor(page) {
    this.page = page;
    this.url = page.preferencesUrl;
    this.sending = false;
    this.retryTimer = 0;
    this.putInForce(unsaved[this.url]);
    for (const url of Object.keys(unsaved)) url === this.url ? this.flush() : send(url);
  }

  /** @param {PreferenceChange} change */
  keep(change) {
    const { url } = this;
    this.putInForce(change);
    unsaved[url] = merged(merged(unsaved[url] ?? {}, onDisk()[url]), change);
    store("localStorage", STORED_AS, { ...onDisk(), [url]: unsaved[url] });
    this.flush();
  }

  /**
   * @private
   * @param {PreferenceChange} [change]
   */
  putInForce(change) {
    Object.assign(this.page.preferences, merged({ keys: keysOf(this.page) }, change));
  }

  /**
   * Sends the unsaved changes, one request at a time, so that none overtakes a newer one.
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
    const { [url]: waiting, ...others } = onDisk();
    if (JSON.stringify(waiting) === JSON.stringify(sent)) store("localStorage", STORED_AS, others);
  }
  return response?.status ?? 0;
}
