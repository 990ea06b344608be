import { keepAwake } from "../browser/awake.js";
import { grouped, one, setText, show } from "../browser/dom.js";
import { LEFTOVER_MS, guardAgainstTaps } from "../browser/taps.js";
import { followSignIn } from "./account.js";
import { ask } from "../play/panels.js";
import { showSummary } from "./progress.js";
import { restartOnKey } from "./restart.js";
import { setUpPlayArea } from "../play/area.js";

const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
/** Whether the page was reached by a link, and not by a reload or Back. */
export const isFreshVisit = visit?.type === "navigate";

/**
 * Wires up a page on which a player plays alone, and connects.
 * @param {PlayPage} page
 * @param {(before: State | null) => void} onChange
 * @param {(state: State) => string} onResult Gives what the result means, in a sentence.
 */
export function setUpPlayingAlone(page, onChange, onResult) {
  // Back from the replay finds the result, where a reload starts a new round.
  if (visit?.type === "back_forward") page.lease = history.state?.lease;
  const area = setUpPlayArea(page, update, {
    onRestart: (key) => session.state?.counts || restartOnKey(session, key),
  });
  const { session } = area;
  const checkSignIn = followSignIn(session, page.account ?? null);

  /** @param {State | null} before */
  function update(before) {
    const { state } = session;
    onChange(before);
    checkSignIn();
    if (!state || (state.phase === before?.phase && state.session === before.session)) return;
    history.replaceState(state.phase === "over" ? { lease: state.lease } : null, "");
    if (state.phase === "over") showResult(state);
  }

  /** @param {State} state */
  function showResult(state) {
    if (state.reason !== "ended") guardAgainstTaps(LEFTOVER_MS);
    show("score", grouped(state.score), one("[data-panel=over]"));
    setText(one("#meaning"), onResult(state));
    const replay = /** @type {HTMLAnchorElement} */ (one("#watch-replay"));
    replay.href = `/sessions/${state.session}/`;
    // A session with no input has no replay. Only in a challenge can it have scored.
    const isRecorded = state.challenge ? state.counts || session.wasPlayed : state.score > 0;
    replay.hidden = !isRecorded;
    showSummary(isRecorded ? state.session : null);
  }

  one("[data-command=end]").onclick = async () => (await ask("#confirm-end")) && session.end();
  keepAwake();
  return area;
}
