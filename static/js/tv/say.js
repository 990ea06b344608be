import { one, setSentence } from "../dom.js";
import { fit } from "../fit.js";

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
