// Stores JSON in the browser, for this device or this tab. With storage switched off or full,
// nothing is kept.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/** @type {(area: Area, name: string, value: unknown) => void} */
export function store(area, name, value) {
  try {
    window[area].setItem(name, JSON.stringify(value));
  } catch (error) {
    // Storage is switched off or full.
  }
}

/** @type {(area: Area, name: string) => any} */
export function stored(area, name) {
  try {
    return JSON.parse(window[area].getItem(name) || "null");
  } catch (error) {
    return null;
  }
}
