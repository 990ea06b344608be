import { request } from "./requests.js";

const ASK_EVERY_MS = 3000;
const ANSWER_MS = 10000;

// Loading again would call off a form or a link that is on its way, and it is often that very form
// which has changed the night. iOS has no `beforeunload` to tell of it.
let leftAt = -Infinity;
const isLeaving = () => performance.now() - leftAt < ANSWER_MS;

/** @param {Event} event */
function noteLeaving({ type, target, defaultPrevented }) {
  const leaves = type === "submit" || /** @type {Element} */ (target).closest("a:not([download])");
  if (leaves && !defaultPrevented) leftAt = performance.now();
}

addEventListener("submit", noteLeaving);
addEventListener("click", noteLeaving);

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
    const hasChanged = now !== known || (response && response.status === 404);
    if (hasChanged && !isLeaving()) onChange();
    else followRevision(url, known, onChange);
  }, ASK_EVERY_MS);
}
