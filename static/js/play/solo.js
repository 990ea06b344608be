import { keepAwake } from "../awake.js";
import { grouped, one, pageData, setText, show } from "../dom.js";
import { LEFTOVER_MS, guardAgainstTaps } from "../taps.js";
import { followSignIn } from "./account.js";
import { setUpMenu } from "./menu.js";
import { announce, ask } from "./panels.js";
import { RaceAgainstBest, meaningOf, showSummary } from "./progress.js";
import { restartOnKey } from "./restart.js";
import { SpeedChoice } from "./speed.js";
import { setUpTable } from "./table.js";

/** @type {PlayPage} */
const page = pageData();
const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
// Back from the replay finds the result, where a reload starts a new round.
if (visit?.type === "back_forward") page.lease = history.state?.lease;
const { session, board, panels } = setUpTable(page, onChange, {
  onRestart: (key) => restartOnKey(session, key),
});
const closeMenu = setUpMenu(
  () => session.pause("settings"),
  () => panels.focus(),
);
const speedChoice = new SpeedChoice(session, page.speedLabels);
const checkSignIn = followSignIn(session, page.account ?? null);
const race = document.querySelector("#lead") && new RaceAgainstBest(page.preferences);
const result = one("[data-panel=over]");

/** @param {State} state */
const beatsBest = (state) => state.score > (state.best ?? 0);

/** @param {State | null} before */
function onChange(before) {
  const { state } = session;
  speedChoice.update(before);
  checkSignIn();
  if (!state || state === before) return;
  if (state.phase !== before?.phase) {
    // The address loses its request for the lesson too, which is for one round.
    const address = new URL(location.href);
    address.searchParams.delete("lesson");
    history.replaceState(state.phase === "over" ? { lease: state.lease } : null, "", address);
  }
  if (session.running && (state.phase !== before?.phase || state.session !== before.session)) {
    closeMenu();
  }
  race?.update(state);
  show("best", Math.max(state.best ?? 0, state.score));
  if (state.session === before?.session && state.best && beatsBest(state) && !beatsBest(before)) {
    board.callOut(gettext("New best!"));
    announce(gettext("New best!"));
  }
  if (state.phase === "over" && (before?.phase !== "over" || before.session !== state.session)) {
    if (state.reason === "top_out") guardAgainstTaps(LEFTOVER_MS);
    show("score", grouped(state.score), result);
    setText(one("#meaning"), meaningOf(state));
    one("#new-best").hidden = !beatsBest(state);
    const replay = /** @type {HTMLAnchorElement} */ (one("#watch-replay"));
    replay.href = `/sessions/${state.session}/`;
    // A session with no input has no replay, and it cannot have scored.
    replay.hidden = state.score === 0;
    showSummary(state.score ? state.session : null);
    const { score } = state;
    const words = beatsBest(state)
      ? ngettext(
          "Game over. %(score)s point. New best!",
          "Game over. %(score)s points. New best!",
          score,
        )
      : ngettext("Game over. %(score)s point.", "Game over. %(score)s points.", score);
    announce(interpolate(words, { score }, true));
  }
}

one("[data-command=end]").onclick = async () => (await ask("#confirm-end")) && session.end();
one("#settings").addEventListener("change", () => race?.show());
keepAwake();
