import { all, grouped, one, pageData, setText, show } from "../dom.js";
import { fitAll } from "../fit.js";
import { CLOSE } from "../link.js";
import { isFromServer, request } from "../requests.js";
import { store, stored } from "../storage.js";
import { isGuarded } from "../taps.js";
import { TurnClock } from "../turn-clock.js";
import { showLead } from "./lead.js";
import { announce, ask } from "./panels.js";
import { setUpTable } from "./table.js";

const RESULT_SHOWN_MS = 1500;
const RETRY_MS = 500;
const CHECK_FOR_NEWS_MS = 3000;

/** @type {PlayPage & Required<Pick<PlayPage, "contest">>} */
const page = pageData();
const { contest } = page;
const ready = /** @type {HTMLButtonElement} */ (one("#ready"));
const handOver = one("#hand-over");
const turnClock = new TurnClock();
let awaitsReady = !handOver.hidden;
let movingOn = false;

const { session, board } = setUpTable(page, onChange);

/** @param {State | null} before */
function onChange(before) {
  const { state, status } = session;
  const code = typeof status === "object" && status.code;
  const outdated = code === CLOSE.turnChanged || code === CLOSE.over;
  if (outdated || (state && state.turn !== contest.turn)) return moveOn();

  // A postponed turn comes back paused, and needs handing over like any other.
  if (state && state.phase !== "paused") awaitsReady = state.phase === "ready";
  // A refusal is explained on the table, so the hand-over makes way for it.
  const handingOver = awaitsReady && !code;
  handOver.hidden = !handingOver;
  one(".table").hidden = handingOver;
  one("#hand-over-lost").hidden = status !== "lost";
  updateReady();
  if (!state) return;
  for (const left of all("#pieces-left")) setText(left, (state.piece_limit ?? 0) - state.placed);
  showLead(state.phase === "over" ? null : (state.lead ?? null));
  turnClock.follow(state, session.phase === "playing");
  show("player", state.player ?? "");
  show("score", grouped(state.score), one("[data-panel=over]"));
  if (before && state.score !== before.score) celebrateLead(before.score, state.score);
  if (state.phase === "over" && before?.phase !== "over") {
    announce(interpolate(gettext("Turn over. %(player)s scored %(score)s."), state, true));
    setTimeout(moveOn, RESULT_SHOWN_MS);
  }
}

function updateReady() {
  ready.disabled = isGuarded() || !session.phase;
}

/** @type {(before: number, after: number) => void} */
function celebrateLead(before, after) {
  if (contest.toBeat === null || before > contest.toBeat || after <= contest.toBeat) return;
  board.callOut(gettext("In the lead!"));
  announce(gettext("In the lead!"));
}

const askForRevision = () => request(contest.revisionUrl, CHECK_FOR_NEWS_MS);

/** Loads whatever comes next, but only from a server that answers: an error page is a dead end. */
async function moveOn() {
  if (movingOn) return;
  movingOn = true;
  while (!isFromServer(await askForRevision())) {
    one("#result-lost").hidden = false;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  location.reload();
}

/** The host's tools may be open in another tab, and staff may void a turn. */
async function reloadIfOutdated() {
  if (handOver.hidden || document.hidden || !session.phase) return;
  const response = await askForRevision();
  const revision = response?.ok && (await response.text().catch(() => null));
  if (revision && revision !== contest.revision && !handOver.hidden) location.reload();
}

setInterval(reloadIfOutdated, CHECK_FOR_NEWS_MS);
addEventListener("resize", () => fitAll());
fitAll();
addEventListener("unguarded", updateReady);
if (awaitsReady && !("wakeLock" in navigator) && !stored("localStorage", "told about sleep")) {
  one("#may-sleep").hidden = false;
  store("localStorage", "told about sleep", true);
}
ready.onclick = () => {
  // Head starts that were changed but not saved would look as if they were in force.
  const boxes = /** @type {HTMLInputElement[]} */ (all("[name=points]"));
  const unsaved = boxes.find((box) => box.value !== box.defaultValue);
  if (unsaved) unsaved.form?.requestSubmit();
  else session.resume();
};

one("[data-command=end]").onclick = async () => {
  session.pause("player");
  if (await ask("#confirm-end")) session.end();
};
