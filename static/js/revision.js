// Old televisions load this too.

import { request } from "./requests.js";

const ASK_EVERY_MS = 3000;
const ANSWER_MS = 10000;

/**
 * Notices that a night has changed: the host may act from another tab, and staff may void a turn.
 * @param {string} url
 * @param {string} known The night's revision, as this page shows it.
 * @param {() => void} onChange Called once. Losing sight of the night is a change too.
 */
export function followRevision(url, known, onChange) {
  setTimeout(async () => {
    const response = document.hidden ? null : await request(url, ANSWER_MS);
    const now = response && response.ok ? await response.text().catch(() => known) : known;
    if (now !== known || (response && response.status === 404)) onChange();
    else followRevision(url, known, onChange);
  }, ASK_EVERY_MS);
}
