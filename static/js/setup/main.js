/** @import { Preset } from "./options.js" */
/** @import { Limits } from "./pasting.js" */

import { all, one, pageData, setText, show } from "../dom.js";
import { keepDraft, readDraft } from "../drafts.js";
import { inPagesLanguage } from "../requests.js";
import { setUpOptions } from "./options.js";
import { listenForLists } from "./pasting.js";
import { listThoseWhoJoin } from "./phones.js";
import { PlayerList } from "./players.js";
import { setUpRegulars, showChipsOfClub } from "./regulars.js";
import { listenForReordering } from "./reordering.js";

const FORECAST_AFTER_MS = 200;

/** @type {{presets: Preset[], last: string[], mostPlayers: number, limits: Limits}} */
const page = pageData();
const form = /** @type {HTMLFormElement} */ (one("#set-up"));
const players = new PlayerList(one("#players"));
const showOptions = setUpOptions(page.presets);
const settings = /** @type {HTMLInputElement[]} */ (
  all("input:not([type=hidden], [name=players], [name=preset])", form)
  // One of them comes out of its fold once phones have been invited.
).sort((a, b) => a.name.localeCompare(b.name));
const [clubChoice] = /** @type {HTMLSelectElement[]} */ (all("#club"));
const { lang } = document.documentElement;
let forecastTimer = 0;

/** @param {boolean} [inHeats] Only the server can count a list that was typed into one box. */
function offerStart(inHeats = players.names.length > page.mostPlayers) {
  setText(one("#start"), inHeats ? gettext("Start the first heat") : gettext("Start the contest"));
}

function forecastSoon() {
  clearTimeout(forecastTimer);
  const timer = (forecastTimer = setTimeout(async () => {
    const sentences = await fetch(inPagesLanguage(form.dataset.forecastUrl ?? ""), {
      method: "POST",
      body: new FormData(form),
    })
      .then((response) => response.json())
      .catch(() => ({}));
    if (timer !== forecastTimer) return;
    for (const name of ["heats", "even_out", "length"]) show(name, sentences[name] ?? "", form);
    if (sentences.heats) offerStart(true);
  }, FORECAST_AFTER_MS));
}

/**
 * Back, Reload, the language picker and inviting phones find the form as it was left. A fresh visit
 * gets a fresh one.
 * @returns {string[] | undefined} Who had a seat then.
 */
function restoreDraft() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  /** @type {{names: string[], seated: string[], settings: {value: string, checked: boolean}[], lang: string, club?: string} | null} */
  const draft = readDraft("set-up");
  const translated = draft?.lang !== lang && document.referrer === location.href;
  if (visit?.type === "navigate" && !translated && location.search !== "?phones") return undefined;
  if (draft?.settings.length !== settings.length) return undefined;
  settings.forEach((box, place) => Object.assign(box, draft.settings[place]));
  if (clubChoice && draft.club !== undefined) clubChoice.value = draft.club;
  players.fill(draft.names);
  return draft.seated;
}

listenForLists(players, page.limits);
listenForReordering(players);
for (const group of all(".chips")) setUpRegulars(group, players, page.last);
one("#shuffle").onclick = () => players.shuffle();
form.addEventListener("input", () => {
  offerStart();
  showChipsOfClub();
  forecastSoon();
});
const seated = listThoseWhoJoin(players, restoreDraft());
keepDraft("set-up", () => ({
  lang,
  club: clubChoice?.value,
  seated: seated(),
  names: players.values,
  settings: settings.map(({ value, checked }) => ({ value, checked })),
}));
addEventListener("pageshow", showOptions);
addEventListener("pageshow", showChipsOfClub);
addEventListener("submit", showChipsOfClub, true);
showOptions();
showChipsOfClub();
offerStart();
forecastSoon();
