import { one, pageData, show } from "../dom.js";
import { outwaitLeftoverTaps } from "../leftover-taps.js";
import { CLOSE } from "../link.js";
import { TurnClock } from "../turn-clock.js";
import { announce, ask } from "./panels.js";
import { setUpTable } from "./table.js";

const RESULT_SHOWN_MS = 1500;
const CHECK_FOR_NEWS_MS = 3000;

/** @type {PlayPage & Required<Pick<PlayPage, "contest">>} */
const page = pageData();
const { contest } = page;
const ready = /** @type {HTMLButtonElement} */ (one("#ready"));
const handOver = one("#hand-over");
const turnClock = new TurnClock();
let awaitsReady = !handOver.hidden;

// A guest's choices last for the night, on this device, and never reach the host's account.
const storageKey = `preferences ${contest.code}`;
try {
  Object.assign(page.preferences, JSON.parse(sessionStorage.getItem(storageKey) ?? "{}"));
} catch {
  // With storage switched off they last for the turn.
}

function keep() {
  try {
    sessionStorage.setItem(storageKey, JSON.stringify(page.preferences));
  } catch {
    // As above.
  }
}

const { session, board } = setUpTable(page, { onChange, keep });

/** @param {State | null} before */
function onChange(before) {
  const { state, status } = session;
  const code = typeof status === "object" && status.code;
  const outdated = code === CLOSE.turnChanged || code === CLOSE.over;
  if (outdated || (state && state.turn !== contest.turn)) return location.reload();

  // A postponed turn comes back paused, and needs handing over like any other.
  if (state && state.phase !== "paused") awaitsReady = state.phase === "ready";
  // A refusal is explained on the table, so the hand-over makes way for it.
  const handingOver = awaitsReady && !code;
  handOver.hidden = !handingOver;
  one(".table").hidden = handingOver;
  one("#hand-over-lost").hidden = status !== "lost";
  updateReady();
  if (!state) return;
  turnClock.follow(state, session.phase === "playing");
  show("player", state.player ?? "");
  show("score", state.score, one("[data-panel=over]"));
  if (before && state.score !== before.score) celebrateLead(before.score, state.score);
  if (state.phase === "over" && before?.phase !== "over") {
    announce(interpolate(gettext("Turn over. %(player)s scored %(score)s."), state, true));
    setTimeout(() => location.reload(), RESULT_SHOWN_MS);
  }
}

function updateReady() {
  ready.disabled = handOver.classList.contains("settling") || !session.phase;
}

/** @type {(before: number, after: number) => void} */
function celebrateLead(before, after) {
  if (contest.toBeat === null || before > contest.toBeat || after <= contest.toBeat) return;
  board.callOut(gettext("In the lead!"));
  announce(gettext("In the lead!"));
}

/** The host's tools may be open in another tab, and staff may void a turn. */
async function reloadIfOutdated() {
  if (handOver.hidden || document.hidden || !session.phase) return;
  const revision = await fetch(contest.revisionUrl, { cache: "no-store" })
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
  if (revision && revision !== contest.revision && !handOver.hidden) location.reload();
}

setInterval(reloadIfOutdated, CHECK_FOR_NEWS_MS);
outwaitLeftoverTaps(handOver, updateReady);
ready.onclick = () => session.resume();

one("[data-command=end]").onclick = async () => {
  session.pause("player");
  if (await ask("#confirm-end")) session.end();
};
