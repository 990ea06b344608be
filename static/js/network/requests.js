const [FIRST_REST_MS, LONGEST_REST_MS] = [250, 4000];

/**
 * @param {string} url
 * @param {number} patience In milliseconds.
 * @param {RequestInit} [options]
 * @returns {Promise<Response | null>} Null if the server could not be reached in that time.
 */
export function request(url, patience, options) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), patience);
  return fetch(url, { cache: "no-store", signal: controller.signal, ...options }).catch(() => null);
}

/** @param {Response | null} response A proxy answers with an error for a server that is away. */
export const isFromServer = (response) => response !== null && response.status < 500;

/** @param {string} path Gets the page's language, which may differ from its device's. */
export function inPagesLanguage(path) {
  const url = new URL(path, location.origin);
  url.searchParams.set("lang", document.documentElement.lang);
  return url.href;
}

/**
 * Tries until it works, with longer and longer rests.
 * @template T
 * @param {() => Promise<T | null>} attempt Gives null if it has failed.
 * @param {() => boolean} isWanted
 * @returns {Promise<T | null>}
 */
export async function keepTrying(attempt, isWanted) {
  for (let failures = 0; isWanted(); failures++) {
    const result = await attempt();
    if (result !== null) return result;
    const rest = Math.min(LONGEST_REST_MS, FIRST_REST_MS * 2 ** failures);
    await new Promise((resolve) => setTimeout(resolve, rest));
  }
  return null;
}
