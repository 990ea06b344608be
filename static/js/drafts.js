// What was typed on a page, for as long as its tab lives. A browser's own memory of a form does
// not outlast a page that may not be cached. With storage switched off, nothing is kept.

/**
 * @param {string} name
 * @param {() => unknown} read Asked as the page is left.
 */
export function keepDraft(name, read) {
  addEventListener("pagehide", () => {
    try {
      sessionStorage.setItem(`draft ${name}`, JSON.stringify(read()));
    } catch {
      // As above.
    }
  });
}

/**
 * @param {string} name
 * @returns {any}
 */
export function readDraft(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`draft ${name}`) ?? "null");
  } catch {
    return null;
  }
}
