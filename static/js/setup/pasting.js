/** @import { PlayerList } from "./players.js" */

import { csrfToken, one, show } from "../dom.js";
import { inPagesLanguage } from "../requests.js";

const LOOKS_LIKE_A_LIST = /[\n\r\t,;\u2028\u2029\uff0c\uff1b\u3001\u060c]\s*\S/;

/** @typedef {{names: string[], one_to_a_line?: string[] | null}} Reading */

/**
 * A list that is put into one box is read by the server, and spread over as many as it needs.
 * @param {PlayerList} players
 */
export function listenForLists(players) {
  /** @type {(event: Event, text: string) => Promise<void>} */
  async function spread(event, text) {
    if (!LOOKS_LIKE_A_LIST.test(text)) return;
    event.preventDefault();
    const place = players.placeOf(event);
    const { value, selectionStart, selectionEnd } = players.boxes[place];
    // Taken now, because a keyboard's insertion cannot always be cancelled.
    const kept = selectionStart === 0 && selectionEnd === value.length ? "" : value;
    const names = await choose(await read(players.list.dataset.splitUrl ?? "", text));
    const { values } = players;
    const later = [names.length ? kept : value, ...values.slice(place + 1)].filter(Boolean);
    players.fill([...values.slice(0, place), ...names, ...later]);
  }

  players.list.addEventListener("paste", (event) => {
    spread(event, event.clipboardData?.getData("text") ?? "");
  });
  // Android's keyboards insert from their clipboard with no `paste`, and a box drops line breaks.
  players.list.addEventListener("beforeinput", (event) => {
    const text = event.data ?? "";
    const isTyping = event.inputType === "insertCompositionText" && !/[\n\r]/.test(text);
    if (!isTyping) spread(event, text);
  });
}

/** @type {(url: string, text: string) => Promise<Reading>} */
function read(url, text) {
  const body = new URLSearchParams({ text, csrfmiddlewaretoken: csrfToken() });
  return fetch(inPagesLanguage(url), { method: "POST", body })
    .then((response) => response.json())
    .catch(() => ({ names: text.split(/[\n\r]+/, 100).filter((line) => line.trim()) }));
}

/** @type {(reading: Reading) => Promise<string[]>} */
async function choose({ names, one_to_a_line }) {
  if (!one_to_a_line) return names;
  /** @type {Record<string, string[]>} */
  const readings = { names, one_to_a_line };
  const dialog = /** @type {HTMLDialogElement} */ (one("#which-list"));
  for (const [key, list] of Object.entries(readings)) show(key, list.join(" · "), dialog);
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return readings[dialog.returnValue] ?? [];
}
