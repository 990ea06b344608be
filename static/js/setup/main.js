/** @import { Preset } from "./options.js" */
/** @import { Limits } from "./pasting.js" */

import { all, one, pageData, setText } from "../browser/dom.js";
import { keepDraft, readDraft } from "../browser/drafts.js";
import { setUpForecast } from "./forecast.js";
import { setUpOptions } from "./options.js";
import { listenForLists } from "./pasting.js";
import { PlayerList } from "./players.js";
import { setUpRegulars, showChipsOfClub } from "./regulars.js";
import { listenForRenames } from "./renames.js";
import { listenForReordering } from "./reordering.js";

/** @type {{presets: Preset[], last: string[], seated: string[], mostPlayers: number, limits: Limits}} */
const page = pageData();
const form = /** @type {HTMLFormElement} */ (one("#set-up"));
const players = new PlayerList(one("#players"));
const showOptions = setUpOptions(page.presets);
const settings = /** @type {HTMLInputElement[]} */ (
  all("input:not([type=hidden], [name=players], [name=preset])", form)
);
const [clubChoice] = /** @type {HTMLSelectElement[]} */ (all("#club"));
const { lang } = document.documentElement;
const forecastSoon = setUpForecast(form, (inHeats) => inHeats && offerStart(true));

/** @param {boolean} [inHeats] Only the server can count a list that was typed into one box. */
function offerStart(inHeats = players.names.length > page.mostPlayers) {
  setText(one("#start"), inHeats ? gettext("Start the first heat") : gettext("Start the contest"));
}

/** Back, Reload and the language picker find the form as it was left. A new visit does not. */
function restoreDraft() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  /** @type {{names: string[], settings: {value: string, checked: boolean}[], lang: string, club?: string} | null} */
  const draft = readDraft("set-up");
  const translated = draft?.lang !== lang && document.referrer === location.href;
  if (visit?.type === "navigate" && !translated) return;
  if (draft?.settings.length !== settings.length) return;
  settings.forEach((box, place) => Object.assign(box, draft.settings[place]));
  if (clubChoice && draft.club !== undefined) clubChoice.value = draft.club;
  players.fill(draft.names);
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
listenForRenames(form, players, page.seated);
// The names and the club go along to the lobby.
one("#open-lobby").addEventListener("formdata", ({ formData }) =>
  new FormData(form).forEach((value, name) => formData.append(name, value)),
);
restoreDraft();
keepDraft("set-up", () => ({
  lang,
  club: clubChoice?.value,
  names: players.values,
  settings: settings.map(({ value, checked }) => ({ value, checked })),
}));
addEventListener("pageshow", showOptions);
addEventListener("pageshow", showChipsOfClub);
showOptions();
showChipsOfClub();
offerStart();
forecastSoon();
