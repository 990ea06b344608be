// Old televisions load this too.

import { all } from "./dom.js";

/**
 * @param {HTMLElement} element
 * @param {number} smallest As a share of its usual size.
 */
function shrinkToFit(element, smallest) {
  element.style.fontSize = "";
  const { clientWidth, scrollWidth } = element;
  if (scrollWidth <= clientWidth) return;
  const size = parseFloat(getComputedStyle(element).fontSize);
  element.style.fontSize = `${size * Math.max(smallest, (0.97 * clientWidth) / scrollWidth)}px`;
}

/** For names that have one line each. */
export function fitLines() {
  for (const name of all(".fit")) shrinkToFit(name, 0.4);
}

/** A long word is made smaller, and is split only if that is not enough. */
export function fitPodiumNames() {
  for (const name of all(".podium .names li")) {
    name.classList.add("unbroken");
    shrinkToFit(name, 0.6);
    name.classList.remove("unbroken");
  }
}

/**
 * Shrinks a podium that is crowded with ties.
 * @param {HTMLElement} podium
 * @param {number} height
 */
export function fitPodium(podium, height) {
  podium.style.fontSize = "";
  fitPodiumNames();
  for (let tries = 0; tries < 12 && podium.offsetHeight > height; tries++) {
    podium.style.fontSize = `${0.9 * parseFloat(getComputedStyle(podium).fontSize)}px`;
    fitPodiumNames();
  }
}
