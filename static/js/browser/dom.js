/**
 * The element that a template is known to contain.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {T}
 */
export function one(selector, root = document) {
  const element = root.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return /** @type {T} */ (element);
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {T[]}
 */
export function all(selector, root = document) {
  return /** @type {T[]} */ (Array.from(root.querySelectorAll(selector)));
}

/**
 * Sets text only if it differs, since a write costs a layout and is read out again.
 * @param {Element} element
 * @param {string | number} value
 */
export function setText(element, value) {
  if (element.textContent !== String(value)) element.textContent = String(value);
}

/**
 * Writes a value into every element marked with `data-show="name"`.
 * @param {string} name
 * @param {string | number} value
 * @param {ParentNode} [root]
 */
export function show(name, value, root = document) {
  for (const element of all(`[data-show="${name}"]`, root)) setText(element, value);
}

/** @returns {any} What the view passed to this page. */
export function pageData() {
  return JSON.parse(one("#page-data").textContent || "");
}

export function csrfToken() {
  return /** @type {HTMLInputElement} */ (one("[name=csrfmiddlewaretoken]")).value;
}

/** @type {Record<string, Intl.NumberFormat>} By language, which may change between turns. */
const numbers = {};

/** @param {number} number */
export function grouped(number) {
  const { lang } = document.documentElement;
  // Asked for outright, because Spanish would otherwise leave 1234 ungrouped, and Django does not.
  numbers[lang] = numbers[lang] || new Intl.NumberFormat(lang, { useGrouping: true });
  return numbers[lang].format(number);
}

/**
 * A score with its boost, rounded as the server rounds it.
 * @type {(score: number, boost?: number) => number}
 */
export const boosted = (score, boost = 1) => Math.round((score * Math.round(boost * 100)) / 100);

/** @param {number} milliseconds */
export function clock(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const shown = parts.slice(parts[0] ? 0 : 1);
  return shown.map((part, place) => String(part).padStart(place ? 2 : 1, "0")).join(":");
}

/**
 * Runs now, and again for each page that takes this one's place without a load.
 * @param {(signal: AbortSignal) => void} setUp The signal says that its page is going.
 */
export function onEachPage(setUp) {
  function run() {
    const shown = new AbortController();
    addEventListener("pagegoing", () => shown.abort(), { once: true });
    setUp(shown.signal);
  }
  addEventListener("pageswapped", run);
  run();
}

/**
 * Runs now, and again whenever the page or a part of it has been replaced.
 * @param {() => void} decorate
 */
export function onEachPatch(decorate) {
  addEventListener("patched", decorate);
  decorate();
}
