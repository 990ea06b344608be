// Makes this page the same as another, without a load. A load would cancel a tap, and lose the
// permission to play sound.

import { all, one } from "../browser/dom.js";

/** @param {HTMLElement} part Its CSRF tokens are left out, since they differ each time. */
const markupOf = (part) =>
  [part.hidden, part.getAttribute("href"), part.innerHTML]
    .join()
    .replace(/csrfmiddlewaretoken" value="\w+/g, "");

/** @type {(page: Document) => Map<string | undefined, string>} */
const partsOf = (page) =>
  new Map(all("[data-live]", page).map((part) => [part.dataset.live, markupOf(part)]));

/** @param {Document} page */
const subjectOf = (page) =>
  [page.documentElement.lang, page.title, ...all("#live", page).map((e) => e.dataset.shows)].join();

// The parts as the server sent them, so this has to run before any script that changes them.
let known = partsOf(document);

/** @param {Document} page */
export const showsTheSame = (page) => subjectOf(page) === subjectOf(document);

/**
 * Replaces the parts that are marked `data-live` and have changed, and no others.
 * @param {Document} page
 */
export function patch(page) {
  const [before, after] = [known, partsOf(page)];
  const changed = all("[data-live]").filter(
    ({ dataset: { live } }) => after.has(live) && after.get(live) !== before.get(live),
  );
  known = after;
  for (const part of changed) {
    // One that lies inside another has been replaced along with it.
    if (part.isConnected) refill(part, one(`[data-live="${part.dataset.live}"]`, page));
  }
  if (changed.length) dispatchEvent(new Event("patched"));
}

/** @type {(part: HTMLElement, next: HTMLElement) => void} Keeps typed text and open folds. */
function refill(part, next) {
  /** @type {(root: HTMLElement) => HTMLInputElement[]} */
  const boxesIn = (root) => all("[data-draft]", root);
  const [focused, boxes] = [document.activeElement, boxesIn(part)];
  /** @param {HTMLElement} fold */
  const nameOf = (fold) => fold.dataset.fold || one("summary", fold).textContent;
  const opened = all("details[open]", part).map(nameOf);
  // The element stays, so that a screen reader hears what is new in it.
  part.textContent = "";
  part.append(...Array.from(next.childNodes));
  part.hidden = next.hidden;
  if (part instanceof HTMLAnchorElement) part.href = next.getAttribute("href") || "";
  for (const fold of /** @type {HTMLDetailsElement[]} */ (all("details", part))) {
    fold.open = fold.open || opened.includes(nameOf(fold));
  }
  for (const box of boxesIn(part)) {
    const before = boxes.find((each) => each.dataset.draft === box.dataset.draft);
    if (!before || before.defaultValue !== box.defaultValue) continue;
    box.value = before.value;
    if (before === focused) box.focus();
  }
}

/**
 * Replaces this whole page with another, styles and scripts included.
 * @param {Document} page
 */
export async function swap(page) {
  const { lang } = page.documentElement;
  const [sheets, wanted] = [document, page].map((each) => all("link[rel=stylesheet]", each));
  const addresses = [sheets, wanted].map((each) => each.map((e) => e.getAttribute("href")).join());
  // In their order, and of no effect until all have come.
  const loading = (addresses[0] === addresses[1] ? [] : wanted).map((e) => load(e, "not all"));
  if (lang !== document.documentElement.lang) {
    // The catalog's script adds to what is there.
    django.catalog = {};
    one("#words").remove();
    await load(one("#words", page));
  }
  const loaded = await Promise.all(loading);
  const scripts = all("script[type=module]", page);

  dispatchEvent(new Event("pagegoing"));
  loaded.forEach((sheet, n) => sheet.setAttribute("media", wanted[n].getAttribute("media") || ""));
  if (loaded.length) sheets.forEach((sheet) => sheet.remove());
  document.documentElement.lang = lang;
  document.title = page.title;
  known = partsOf(page);
  const { body } = document;
  for (const { name } of Array.from(body.attributes)) body.removeAttribute(name);
  for (const { name, value } of Array.from(page.body.attributes)) body.setAttribute(name, value);
  fillBody(Array.from(page.body.childNodes));
  scrollTo(0, 0);
  dispatchEvent(new Event("pageswapped"));
  dispatchEvent(new Event("patched"));
  // A module that has run already does not run again.
  await Promise.all(scripts.map((script) => load(script).then((copy) => copy.remove())));
}

/** @param {Node[]} nodes A frame that both pages have must not move, or it would load again. */
function fillBody(nodes) {
  const [kept] = all("body > [data-kept]");
  const twin = nodes.findIndex(
    (node) => kept && node instanceof HTMLElement && node.dataset.kept === kept.dataset.kept,
  );
  for (const node of Array.from(document.body.childNodes)) {
    if (twin < 0 || node !== kept) node.remove();
  }
  if (twin >= 0) kept.before(...nodes.slice(0, twin));
  document.body.append(...nodes.slice(twin + 1));
}

/**
 * Loads a script or style sheet by adding a copy: a script that was only parsed never runs.
 * @type {(original: HTMLElement, media?: string) => Promise<HTMLElement>}
 */
function load(original, media) {
  const copy = document.createElement(original.tagName);
  for (const { name, value } of Array.from(original.attributes)) copy.setAttribute(name, value);
  if (media) copy.setAttribute("media", media);
  return new Promise((resolve) => {
    copy.onload = copy.onerror = () => {
      copy.onload = copy.onerror = null;
      resolve(copy);
    };
    document.head.append(copy);
  });
}
