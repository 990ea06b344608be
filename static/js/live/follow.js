// Keeps a page up to date. The server pushes a version, and a page with another fetches itself.

import { all, one } from "../dom.js";
import { Link } from "../link.js";
import { isFromServer, request } from "../requests.js";
import { patch, showsTheSame, swap } from "./patch.js";

const ANSWER_MS = 10000;
const RETRY_MS = 500;

/** @type {(page: Document) => DOMStringMap} Empty for a page such as "Nothing here". */
const termsOf = (page) => all("#live", page).map((each) => each.dataset)[0] || {};

class Follower {
  constructor() {
    /** While it is, news waits. Call `catchUp` afterwards. */
    this.isBusy = () => false;
    /** @type {(status: number) => "keep" | "swap" | null} Overrules what a fetched page would do. */
    this.insists = () => null;
    this.terms = { ...termsOf(document) };
    this.shown = this.latest = this.terms.version;
    this.isStale = this.isAsking = false;
    this.link = new Link({
      path: () => this.terms.socket || "",
      onMessage: ({ version, same_as: sameAs }) => {
        showLost(false);
        this.latest = version;
        if (!this.isAsking && this.shown === sameAs) this.shown = version;
        if (this.shown !== version) this.refresh();
      },
      onLost: () => showLost(true),
      onRefused: () => setTimeout(() => this.link.open(), ANSWER_MS),
    });
    this.link.open();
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

  /**
   * @private
   * @returns {Promise<boolean>} Whether the page has been brought up to date.
   */
  async ask(isSure = false) {
    const headers = { "Night-Version": (this.latest !== this.shown && this.latest) || "" };
    const response = await request(this.terms.source || location.href, ANSWER_MS, { headers });
    // An error page would be a dead end.
    const isPage = response && isFromServer(response) && response.status !== 429;
    const text = isPage && (await response.text().catch(() => ""));
    showLost(!text);
    if (!text) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    if (!response || !text || this.isBusy()) return false;
    const page = new DOMParser().parseFromString(text, "text/html");
    const terms = { ...termsOf(page) };
    // A browser may have left its cookies off that one request.
    if (!terms.socket && !isSure) return this.ask(true);
    const verdict = this.insists(response.status) || (showsTheSame(page) ? "patch" : "swap");
    this.shown = terms.version || this.latest;
    if (verdict === "patch") patch(page);
    if (verdict !== "swap") return true;
    if (response.redirected) history.replaceState(null, "", response.url);
    // Scripts from before an upgrade cannot run a page from after it.
    if (!isSameRelease(page)) {
      location.reload();
      return true;
    }
    const before = this.terms.socket;
    if (terms.socket) this.terms = terms;
    await swap(page);
    if (this.terms.socket !== before) this.link.open();
    return true;
  }
}

/** @param {Document} page The addresses of static files change with each release. */
function isSameRelease(page) {
  const iconOf = (/** @type {Document} */ each) => all("link[rel=icon]", each)[0];
  return !iconOf(page) || iconOf(page).outerHTML === one("link[rel=icon]").outerHTML;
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
  const { name, value } = /** @type {HTMLButtonElement} */ (event.submitter || {});
  if (name) body.set(name, value);
  const options = /** @type {const} */ ({ method: "POST", body, redirect: "manual" });
  const response = await request(form.action, ANSWER_MS, options);
  if (!response) showLost(true);
  // A refusal or a question is a page of its own, which sending it again brings up.
  else if (response.type !== "opaqueredirect" && form.isConnected) form.submit();
}

/**
 * A page that was fetched without its cookies has replaced the one that this form was made for.
 * @param {Event} event
 */
function renewToken({ target }) {
  const token = /(?:^|; )csrftoken=(\w+)/.exec(document.cookie);
  const boxes = all("[name=csrfmiddlewaretoken]", /** @type {Element} */ (target));
  if (token) for (const box of boxes) box.setAttribute("value", token[1]);
}

export const follower = new Follower();
addEventListener("submit", renewToken, true);
addEventListener("submit", sendInPlace);
