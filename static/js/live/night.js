// Keeps a page up to date. The server pushes a version, and a page with another asks for itself.

import { all, one } from "../dom.js";
import { CLOSE, Link } from "../link.js";
import { isFromServer, request } from "../requests.js";

const ANSWER_MS = 10000;
const RETRY_MS = 500;
const SECOND_LOOK_MS = 4000;

export class NightFollower {
  /**
   * @param {(page: Document, status: number) => unknown} onPage
   * @param {() => boolean} [isBusy] While it is, news waits. Call `catchUp` afterwards.
   */
  constructor(onPage, isBusy = () => false) {
    const { socket = "", role = "", version, source } = one("#live").dataset;
    this.onPage = onPage;
    this.isBusy = isBusy;
    this.source = source;
    this.shown = this.latest = version;
    this.isStale = this.isAsking = this.wasRefused = false;
    this.secondLook = 0;
    this.link = new Link({
      path: () => socket,
      onMessage: (versions) => {
        showLost(false);
        this.latest = versions[role];
        this.compare();
        // The page that it gets may show a moment which the server's last look did not see.
        clearTimeout(this.secondLook);
        this.secondLook = setTimeout(() => this.compare(), SECOND_LOOK_MS);
      },
      onLost: () => showLost(true),
      onRefused: (code) => {
        this.wasRefused = true;
        setTimeout(() => this.refresh(), code === CLOSE.limit ? ANSWER_MS : RETRY_MS);
      },
    });
    this.link.open();
    addEventListener("submit", sendInPlace);
  }

  refresh() {
    this.isStale = true;
    this.catchUp();
  }

  async catchUp() {
    if (this.isAsking) return;
    this.isAsking = true;
    while (this.isStale && !this.isBusy()) {
      this.isStale = false;
      if (!(await this.ask())) this.isStale = true;
    }
    this.isAsking = false;
  }

  /** @private */
  compare() {
    if (this.latest !== this.shown) this.refresh();
  }

  /**
   * @private
   * @returns {Promise<boolean>} Whether the page has been brought up to date.
   */
  async ask() {
    const response = await request(this.source ?? location.href, ANSWER_MS);
    // An error page would be a dead end.
    const text = isFromServer(response) && (await response?.text().catch(() => ""));
    showLost(!text);
    if (!text) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    if (!response || !text || this.isBusy()) return false;
    const page = new DOMParser().parseFromString(text, "text/html");
    this.shown = all("#live", page)[0]?.dataset.version ?? this.latest;
    await this.onPage(page, response.status);
    // The page is still this device's, so the refusal was a passing one.
    if (this.wasRefused && response.ok) this.link.open();
    this.wasRefused = false;
    return true;
  }
}

/** @param {boolean} lost */
function showLost(lost) {
  for (const note of all("[data-lost]")) note.hidden = !lost;
}

/**
 * Its effect arrives like any other change, so nothing that is typed or open on the page is lost.
 * @param {SubmitEvent} event
 */
async function sendInPlace(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || !("inPlace" in form.dataset)) return;
  event.preventDefault();
  const body = new FormData(form);
  const { name, value } = /** @type {HTMLButtonElement} */ (event.submitter ?? {});
  if (name) body.set(name, value);
  const options = /** @type {const} */ ({ method: "POST", body, redirect: "manual" });
  const response = await request(form.action, ANSWER_MS, options);
  if (!response) showLost(true);
  // A refusal or a question is a page of its own, which sending it again brings up.
  else if (response.type !== "opaqueredirect" && form.isConnected) form.submit();
}
