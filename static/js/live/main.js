// The page on which a contest is played, on the host's device or on a guest's phone. One turn
// follows another here, with whatever comes between them.

import { keepAwake } from "../awake.js";
import { all, one } from "../dom.js";
import { fitAll, keepFitted } from "../fit.js";
import { saveBeforeGo } from "../play/head-starts.js";
import { Turn } from "../play/turn.js";
import { LEFTOVER_MS, guardAgainstTaps } from "../taps.js";
import { NightFollower } from "./night.js";
import { callPlayer, setUpPhone } from "./phone.js";
import { Regions } from "./regions.js";
import { swapPage } from "./swap.js";

const AFTER_A_REFUSAL_MS = 300;

/** @param {Document} page */
const roleOf = (page) => one("#live", page).dataset.role;

const night = new NightFollower(onPage, () => Boolean(turn?.isBusy));
const isPhone = roleOf(document) === "phone";
let regions = new Regions();
let shown = new AbortController();
let turn = setUpTurn();

/** @param {Document} page Two with the same differ only in their live regions. */
const subjectOf = (page) =>
  all("[data-shows]#live", page).map((each) => each.dataset.shows + page.documentElement.lang)[0];

function setUpTurn() {
  let askedAgain = false;
  function onIdle() {
    // "Play here" asks for a turn once. The server has it now, and knows where it is being played.
    if (turn?.session.state) forgetAskingForTurn();
    if (askedAgain || !turn?.isOutdated) return night.catchUp();
    askedAgain = true;
    return setTimeout(() => night.refresh(), turn.session.phase ? 0 : AFTER_A_REFUSAL_MS);
  }
  return document.querySelector("#hand-over") && new Turn(onIdle, shown.signal);
}

function forgetAskingForTurn() {
  const url = new URL(location.href);
  if (!url.searchParams.has("turn")) return;
  url.searchParams.delete("turn");
  history.replaceState(null, "", url);
}

/** @type {(page: Document, status: number) => Promise<void>} */
async function onPage(page, status) {
  // The turn says for itself that it is no longer this device's.
  if (status === 404 && turn && !turn.isOutdated) return;
  if (!subjectOf(page) || roleOf(page) !== roleOf(document)) return location.reload();
  if (subjectOf(page) === subjectOf(document) && !turn?.isOutdated) {
    regions.update(page);
    return fitAll();
  }
  shown.abort();
  await swapPage(page);
  regions = new Regions();
  shown = new AbortController();
  guardAgainstTaps(LEFTOVER_MS);
  turn = setUpTurn();
  fitAll();
  if (turn && isPhone) callPlayer();
}

if (isPhone) setUpPhone(night.link);
addEventListener("submit", saveBeforeGo, true);
keepFitted();
keepAwake();
