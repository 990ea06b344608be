// Keeps a page up to date: when the server pushes a new version, the page fetches itself again.

import { all, one, show } from "../browser/dom.js";
import { Link } from "../network/link.js";
import { isFromServer, request } from "../network/requests.js";
import { patch, showsTheSame, swap } from "./patch.js";

const ANSWER_MS = 10000;
const RETRY_MS = 500;
const NO_CONTENT = 204;

/** @type {(page: Document) => DOMStringMap} The data on `#live`. Empty on an error page. */
const termsOf = (page) => all("#live", page).map((each) => each.dataset)[0] || {};

class Follower {
  constructor() {
    /** While this is true, updates wait. Call `catchUp` afterwards. */
    this.isBusy = () => false;
    /** @type {(status: number) => "keep" | "swap" | null} Overrules what a fetched page would do. */
    this.insists = () => null;
    this.terms = { ...termsOf(document) };
    this.shown = this.latest = this.terms.version;
    this.isStale = this.isAsking = false;
    this.visits = 0;
    /** @type {Set<string>} The visits that are under way, or waiting for those before them. */
    this.pending = new Set();
    /** @type {Promise<unknown>} */
    this.lastChange = Promise.resolve();
    this.link = new Link({
      path: () => this.terms.socket || "",
      onMessage: ({ version, same_as: sameAs }) => {
        showLost(false);
        this.latest = version;
        if (!this.isAsking && this.shown === sameAs) this.shown = version;
        if (this.shown !== version) this.refresh();
      },
      onLost: (cause) => showLost(true, cause),
      onRefused: (_code, cause) => {
        showLost(true, cause);
        setTimeout(() => this.link.open(), ANSWER_MS);
      },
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
    while (this.isStale && !this.pending.size && !this.isBusy()) {
      this.isStale = false;
      if (!(await this.ask())) this.isStale = true;
    }
    this.isAsking = false;
  }

  /**
   * Follows a link or sends a form without a load, so that the show and its sound go on.
   * Visits are made one after another, and one that repeats a pending one is dropped.
   * @param {string} url
   * @param {FormData} [body]
   * @returns {Promise<boolean>} False if it was refused, or did not get through.
   */
  async visit(url, body) {
    const key = JSON.stringify([url, body && Array.from(body)]);
    if (this.pending.has(key)) return false;
    this.pending.add(key);
    this.visits++;
    try {
      return await this.inTurn(() => this.go(url, body));
    } finally {
      this.pending.delete(key);
      this.catchUp();
    }
  }

  /**
   * @private
   * @type {(url: string, body?: FormData) => Promise<boolean>}
   */
  async go(url, body) {
    for (const notice of all("#notice")) notice.hidden = true;
    const response = await request(url, ANSWER_MS, body && { method: "POST", body });
    const page = await pageIn(response);
    const hasMoved = Boolean(response && page && (response.redirected || !body));
    if (!response || !page) showLost(!response || response.status !== NO_CONTENT);
    else if (!hasMoved) await (carryNotice(page) || swap(page));
    else if (!termsOf(page).socket || !canSwapIn(page)) location.assign(response.url);
    else {
      if (!body) history.pushState(null, "", response.url);
      await this.take(page, response, showsTheSame(page) ? "patch" : "swap");
    }
    return hasMoved;
  }

  /**
   * @private
   * @returns {Promise<boolean>} Whether the page has been brought up to date.
   */
  async ask(isSure = false) {
    const { visits } = this;
    const headers = { "Night-Version": (this.latest !== this.shown && this.latest) || "" };
    const response = await request(this.terms.source || location.href, ANSWER_MS, { headers });
    const page = await pageIn(response);
    showLost(!page);
    if (!page) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    if (!response || !page || this.isBusy() || visits !== this.visits) return false;
    // A browser may have left its cookies off that one request.
    if (!termsOf(page).socket && !isSure) return this.ask(true);
    const usual = showsTheSame(page) ? "patch" : "swap";
    await this.inTurn(() => this.take(page, response, this.insists(response.status) || usual));
    return true;
  }

  /**
   * Runs changes to the page one at a time, since a swap has to wait for style sheets.
   * @private
   * @template T
   * @param {() => Promise<T>} change
   */
  inTurn(change) {
    const done = this.lastChange.then(change, change);
    this.lastChange = done;
    return done;
  }

  /**
   * @private
   * @type {(page: Document, response: Response, verdict: string) => Promise<void>}
   */
  async take(page, response, verdict) {
    const terms = { ...termsOf(page) };
    this.shown = terms.version || this.latest;
    if (verdict === "patch") {
      carryNotice(page);
      patch(page);
    }
    if (verdict !== "swap") return;
    if (response.redirected) history.replaceState(null, "", response.url);
    // Scripts from before an upgrade cannot run a page from after it.
    if (!isSameRelease(page)) return location.reload();
    const before = this.terms.socket;
    if (terms.socket) this.terms = terms;
    await swap(page);
    if (this.terms.socket !== before) this.link.open();
  }
}

/** @param {Response | null} response */
async function pageIn(response) {
  // An error page would be a dead end.
  const text = response && isFromServer(response) && (await response.text().catch(() => ""));
  if (!text || !response) return null;
  const page = new DOMParser().parseFromString(text, "text/html");
  return response.status !== 429 || page.querySelector("[data-notice]") ? page : null;
}

/** @param {Document} page It can be swapped in if it has the script for turns. */
const canSwapIn = (page) => page.querySelector("script[data-swaps]") !== null;

/**
 * Copies that page's notice about a form into this one, until the next form is sent.
 * @param {Document} page
 */
function carryNotice(page) {
  const [[theirs], [ours]] = [all("[data-notice]:not([hidden])", page), all("#notice")];
  if (!theirs || !ours) return false;
  const role = theirs.getAttribute("role") || "status";
  ours.setAttribute("role", role);
  ours.classList.toggle("error", role === "alert");
  ours.textContent = theirs.textContent;
  ours.hidden = false;
  ours.scrollIntoView({ block: "nearest" });
  return true;
}

/** @param {Document} page Its icon's URL tells, since static URLs change with each release. */
function isSameRelease(page) {
  const iconOf = (/** @type {Document} */ each) => all("link[rel=icon]", each)[0];
  return !iconOf(page) || iconOf(page).outerHTML === one("link[rel=icon]").outerHTML;
}

/** @type {(lost: boolean, cause?: string) => void} */
function showLost(lost, cause = "") {
  for (const note of all("[data-lost]")) {
    note.hidden = !lost;
    show("why-lost", cause, note);
  }
}

/** @param {SubmitEvent} event */
async function sendInPlace(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || !("inPlace" in form.dataset)) return;
  event.preventDefault();
  const body = new FormData(form);
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  if (button && button.name) body.set(button.name, button.value);
  const url = button && button.hasAttribute("formaction") ? button.formAction : form.action;
  const typed = /** @type {HTMLInputElement[]} */ (all("input[required]", form)).map(
    (box) => /** @type {const} */ ([box.dataset.draft, box.value]),
  );
  if (!(await follower.visit(url, body))) return;
  // A patch may have put new boxes in their place, and the host may be typing the next name.
  for (const box of /** @type {HTMLInputElement[]} */ (all("[data-draft]"))) {
    const wasSent = typed.some(([key, text]) => key === box.dataset.draft && text === box.value);
    if (wasSent) box.value = box.defaultValue;
  }
}

/** @param {Event} event A switch or a list that is marked `data-sends` needs no button. */
async function sendAtOnce({ target }) {
  const { dataset, form } = /** @type {HTMLInputElement} */ (target);
  if (!form || !("sends" in dataset)) return;
  if (!(await follower.visit(form.action, new FormData(form)))) form.reset();
}

/** @param {MouseEvent} event */
function followInPlace(event) {
  const link = /** @type {Element} */ (event.target).closest("a[data-in-place]");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  follower.visit(link.href);
}

/**
 * Refreshes a form's CSRF token, which a request sent without cookies may have replaced.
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
addEventListener("click", followInPlace);
addEventListener("change", sendAtOnce);
addEventListener("popstate", () => {
  delete follower.terms.source;
  follower.refresh();
});
