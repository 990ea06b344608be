// Keeps what was typed on a page for as long as its tab lives. Browsers do not restore the forms of
// a page that may not be cached.

import { store, stored } from "./storage.js";

/**
 * @param {string} name
 * @param {() => unknown} read Asked as the page is left.
 */
export function keepDraft(name, read) {
  addEventListener("pagehide", () => store("sessionStorage", `draft ${name}`, read()));
}

/** @param {string} name */
export const readDraft = (name) => stored("sessionStorage", `draft ${name}`);
