// Old televisions load this too.

import { all, one, setSentence } from "./dom.js";

const SMALLEST = 0.08;
const READABLE_PX = 12;

/**
 * Makes text smaller until its box holds it. It may wrap between words, and inside one only if
 * that word would otherwise be too small to read.
 * @param {HTMLElement} box
 */
export function fit(box) {
  box.style.overflowWrap = "";
  shrink(box);
  if (parseFloat(box.style.fontSize) < READABLE_PX || box.scrollWidth > box.clientWidth + 1) {
    box.style.overflowWrap = "break-word";
    shrink(box);
  }
}

/** @param {HTMLElement} box */
function shrink(box) {
  const overflows = () =>
    box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1;
  box.style.fontSize = "";
  if (!overflows()) return;
  const usual = parseFloat(getComputedStyle(box).fontSize);
  // Halving the range takes seven layouts, where stepping down could take fifty.
  let [fits, tooLarge] = [SMALLEST, 1];
  for (let step = 0; step < 7; step++) {
    const share = (fits + tooLarge) / 2;
    box.style.fontSize = `${usual * share}px`;
    if (overflows()) tooLarge = share;
    else fits = share;
  }
  box.style.fontSize = `${usual * fits}px`;
}

/** @param {ParentNode} [root] */
export const fitAll = (root = document) => fitEach(all(".fit, .winner h2 bdi", root));

/** @param {HTMLElement[]} boxes */
export function fitEach(boxes) {
  // One may lie inside another, which must not be measured around its old size.
  for (const box of boxes) box.style.fontSize = "";
  boxes.forEach(fit);
}

export function keepFitted() {
  const refit = () => fitAll();
  addEventListener("resize", refit);
  document.fonts.forEach((font) => font.load().then(refit, refit));
  refit();
}

/**
 * Writes a sentence into the span of a box, and fits it.
 * @type {(box: HTMLElement, words: string, values: any) => void}
 */
export function say(box, words, values) {
  const length = (box.textContent || "").length;
  setSentence(one("span", box), words, values);
  // Fitting costs a layout, and other digits take no more room.
  if ((box.textContent || "").length !== length) fit(box);
}
