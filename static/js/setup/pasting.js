/** @import { PlayerList } from "./players.js" */

import { all, csrfToken, one, setText } from "../browser/dom.js";
import { inPagesLanguage, request } from "../network/requests.js";
import { setSentence } from "../text/sentences.js";

const ANSWER_MS = 10000;
const LOOKS_LIKE_A_LIST = /[\n\r\t,;\u2028\u2029\uff0c\uff1b\u3001\u060c]\s*\S/;

/** @typedef {{names: string[], meaning: string, teams?: Record<string, string>}} Reading */
/** @typedef {{names: number, boxes: number, characters: number}} Limits */

/**
 * Spreads a list that is pasted into one box over as many as it needs. The server splits it.
 * @param {PlayerList} players
 * @param {Limits} limits There are a few more boxes than names, so that a list can be trimmed.
 */
export function listenForLists(players, limits) {
  const refusal = one("#list-refusal");
  /** @type {Set<Promise<boolean>>} The lists whose names have yet to reach their boxes. */
  const underWay = new Set();

  function refuse() {
    const cause = gettext("That list is too long: a night holds %(limit)s names.");
    setText(refusal, interpolate(cause, { limit: limits.names }, true));
    refusal.hidden = false;
    refusal.scrollIntoView({ block: "nearest" });
  }

  /** @type {(event: Event, text: string) => Promise<void>} */
  async function spread(event, text) {
    if (!LOOKS_LIKE_A_LIST.test(text)) return;
    event.preventDefault();
    if (text.length > limits.characters) return refuse();
    const taking = take(text, players.placeOf(event));
    underWay.add(taking);
    await taking.finally(() => underWay.delete(taking));
  }

  /** @type {(text: string, place: number) => Promise<boolean>} False if it gave no names. */
  async function take(text, place) {
    const { value, selectionStart, selectionEnd } = players.boxes[place];
    // Taken now, because a keyboard's insertion cannot always be cancelled.
    const kept = selectionStart === 0 && selectionEnd === value.length ? "" : value;
    const readings = await read(players.list.dataset.splitUrl ?? "", text);
    const fitting = readings.filter(({ names }) => names.length <= limits.boxes);
    if (!fitting.length) {
      refuse();
      return false;
    }
    const { names = [], teams = {} } = (await choose(fitting)) ?? {};
    offerTeams(text, [...new Set(Object.values(teams))]);
    const { values } = players;
    const later = [names.length ? kept : value, ...values.slice(place + 1)].filter(Boolean);
    players.fill([...values.slice(0, place), ...names, ...later]);
    return names.length > 0;
  }

  /** @param {SubmitEvent} event A form that was sent now would go without the list's names. */
  async function waitForLists(event) {
    if (!underWay.size) return;
    event.preventDefault();
    if ((await Promise.all(underWay)).every(Boolean)) event.submitter?.click();
  }

  for (const form of all("#set-up, #open-lobby")) form.addEventListener("submit", waitForLists);
  players.list.addEventListener("input", () => (refusal.hidden = true));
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

/** @type {(sheet: string, teams: string[]) => void} The server reads the sheet again at the start. */
function offerTeams(sheet, teams) {
  if (!teams.length) return;
  Object.assign(one("[name=sheet]"), { value: sheet });
  Object.assign(one("[name=teams]"), { checked: true });
  const words = gettext("From your list: %(teams)s");
  setSentence(one("#id_teams_helptext"), words, { teams: teams.join(" · ") });
}

/** @type {(url: string, text: string) => Promise<Reading[]>} */
function read(url, text) {
  const body = new URLSearchParams({ text, csrfmiddlewaretoken: csrfToken() });
  return request(inPagesLanguage(url), ANSWER_MS, { method: "POST", body })
    .then((response) => response?.json())
    .then(({ readings }) => readings)
    .catch(() => [{ names: text.split(/[\n\r]+/).filter((line) => line.trim()), meaning: "" }]);
}

/** @type {(readings: Reading[]) => Promise<Reading | null>} */
async function choose(readings) {
  if (readings.length === 1) return readings[0];
  const dialog = /** @type {HTMLDialogElement} */ (one("#which-list"));
  all(".reading", dialog).forEach((button, place) => {
    setText(one("span", button), readings[place].meaning);
    setText(one("small", button), readings[place].names.join(" · "));
  });
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return dialog.returnValue ? readings[Number(dialog.returnValue)] : null;
}
