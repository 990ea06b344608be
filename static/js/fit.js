// Old televisions load this too.

import { all } from "./dom.js";

const SMALLEST = 0.2;

/**
 * Makes text smaller until its box holds it. It may wrap between words, but never inside one.
 * @param {HTMLElement} box
 */
export function fit(box) {
  const overflows = () =>
    box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1;
  box.style.fontSize = "";
  if (!overflows()) return;
  const usual = parseFloat(getComputedStyle(box).fontSize);
  // Halving the range takes six layouts, where stepping down could take twenty.
  let [fits, tooLarge] = [SMALLEST, 1];
  for (let step = 0; step < 6; step++) {
    const share = (fits + tooLarge) / 2;
    box.style.fontSize = `${usual * share}px`;
    if (overflows()) tooLarge = share;
    else fits = share;
  }
  box.style.fontSize = `${usual * fits}px`;
}

/** @param {ParentNode} [root] */
export function fitAll(root = document) {
  for (const box of all(".fit, .winner h2 bdi", root)) fit(box);
}
