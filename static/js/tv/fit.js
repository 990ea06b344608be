import { all } from "../dom.js";

const SMALLEST = 0.4;

/** Shrinks each long name until it fits its line, so that all of it shows. */
export function fitNames() {
  for (const name of all(".fit")) {
    name.style.fontSize = "";
    const { clientWidth, scrollWidth } = name;
    if (scrollWidth <= clientWidth) continue;
    const size = parseFloat(getComputedStyle(name).fontSize);
    name.style.fontSize = `${size * Math.max(SMALLEST, (0.97 * clientWidth) / scrollWidth)}px`;
  }
}
