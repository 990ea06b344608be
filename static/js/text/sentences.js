import { one } from "../browser/dom.js";
import { fit } from "./fit.js";

/**
 * Writes a translated sentence. Each value is set apart, so that a name written from right to
 * left cannot reorder the words around it.
 * @param {Element} element
 * @param {string} sentence With placeholders such as `%(name)s`.
 * @param {Record<string, string | number>} values
 */
export function setSentence(element, sentence, values) {
  if (element.textContent === interpolate(sentence, values, true)) return;
  element.textContent = "";
  sentence.split(/%\((\w+)\)s/).forEach((part, place) => {
    if (place % 2) element.appendChild(verbatim(values[part])).dataset.value = part;
    else element.append(part);
  });
}

/**
 * An element for a name, which a browser that translates the page must leave alone.
 * @param {string | number} value
 */
export function verbatim(value) {
  const element = document.createElement("bdi");
  element.setAttribute("translate", "no");
  element.textContent = String(value);
  return element;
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
