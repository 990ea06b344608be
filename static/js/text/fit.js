import { all, onEachPatch } from "../browser/dom.js";

const SMALLEST = 0.08;
const READABLE_PX = 12;
const WORTH_BREAKING = 1.2;

/** @param {HTMLElement} box */
export const overflows = (box) =>
  box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1;

/**
 * Makes text smaller until its box holds it. Where whole words would be too small to read, or under
 * the `--least` share of their size, the box is cramped: the style sheets break them or cut them.
 * @param {HTMLElement} box
 */
export function fit(box) {
  box.classList.remove("cramped");
  const share = shrink(box);
  const { fontSize } = box.style;
  if (share === 1) return;
  const least = Number(getComputedStyle(box).getPropertyValue("--least")) || SMALLEST;
  if (share > least && parseFloat(fontSize) >= READABLE_PX) return;
  box.classList.add("cramped");
  if (shrink(box) > share * WORTH_BREAKING) return;
  box.classList.remove("cramped");
  box.style.fontSize = fontSize;
}

/** @type {(box: HTMLElement) => number} Gives the share of its usual size. */
function shrink(box) {
  box.style.fontSize = "";
  if (!overflows(box)) return 1;
  const usual = parseFloat(getComputedStyle(box).fontSize);
  // Halving the range takes seven layouts, where stepping down could take fifty.
  let [fits, tooLarge] = [SMALLEST, 1];
  for (let step = 0; step < 7; step++) {
    const share = (fits + tooLarge) / 2;
    box.style.fontSize = `${usual * share}px`;
    if (overflows(box)) tooLarge = share;
    else fits = share;
  }
  box.style.fontSize = `${usual * fits}px`;
  return fits;
}

/** @param {ParentNode} [root] */
export const fitAll = (root = document) => fitEach(all(".fit, .winner h2 bdi, .pass h1 bdi", root));

/** @param {HTMLElement[]} boxes */
export function fitEach(boxes) {
  // One may lie inside another, which must not be measured around its old size.
  for (const box of boxes) box.style.fontSize = "";
  boxes.forEach(fit);
}

const refit = () => fitAll();

/** Fits the page now, at each change of its size or its parts, and as each font arrives. */
export function keepFitted() {
  addEventListener("resize", refit);
  document.fonts.forEach((font) => font.load().then(refit, refit));
  onEachPatch(refit);
}
