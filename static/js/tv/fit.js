import { all, one } from "../dom.js";

const SMALLEST = 0.4;

/** Shrinks long names, and a podium crowded with ties, until all of everyone shows. */
export function fitNames() {
  const podium = one("#podium");
  podium.style.fontSize = "";
  for (let tries = 0; tries < 12 && podium.offsetHeight > 0.9 * innerHeight; tries++) {
    podium.style.fontSize = `${0.9 * parseFloat(getComputedStyle(podium).fontSize)}px`;
  }
  for (const name of all(".fit")) {
    name.style.fontSize = "";
    const { clientWidth, scrollWidth } = name;
    if (scrollWidth <= clientWidth) continue;
    const size = parseFloat(getComputedStyle(name).fontSize);
    name.style.fontSize = `${size * Math.max(SMALLEST, (0.97 * clientWidth) / scrollWidth)}px`;
  }
}
