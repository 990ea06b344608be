import { all, one, pageData, show } from "../dom.js";
import { outwaitLeftoverTaps } from "../leftover-taps.js";
import { announce, ask } from "./panels.js";
import { setUpTable } from "./table.js";

/** @type {PlayPage} */
const page = pageData();
const speedInputs = /** @type {HTMLInputElement[]} */ (all("#speed input"));
const { session, board } = setUpTable(page, onChange);
const result = one("[data-panel=over]");
let resumeAfterSettings = false;

/** @param {State} state */
const beatsBest = (state) => state.score > (state.best ?? 0);

/** @param {State | null} before */
function onChange(before) {
  const { state } = session;
  if (!state || state === before) return;
  show("score", state.score, result);
  show("lines", state.lines, result);
  show("level", state.level, result);
  show("best", Math.max(state.best ?? 0, state.score));
  if (state.session !== before?.session) {
    showSpeed(state);
  } else if (state.best && beatsBest(state) && !beatsBest(before)) {
    board.callOut(gettext("New best!"));
    announce(gettext("New best!"));
  }
  if (state.phase === "over" && (before?.phase !== "over" || before.session !== state.session)) {
    if (state.reason === "top_out") outwaitLeftoverTaps(result);
    one("#new-best").hidden = !beatsBest(state);
    const replay = /** @type {HTMLAnchorElement} */ (one("#watch-replay"));
    replay.href = `/sessions/${state.session}/`;
    // A session with no input has no replay, and it cannot have scored.
    replay.hidden = state.score === 0;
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

/** @param {State} state */
function showSpeed({ speed, steady }) {
  for (const input of speedInputs) {
    input.checked = input.name === "steady" ? steady : input.value === speed;
  }
  const words = steady ? gettext("%(speed)s, steady") : "%(speed)s";
  show("speed", interpolate(words, { speed: page.speedLabels[speed] }, true));
}

one("#speed").addEventListener("change", async () => {
  const { state } = session;
  if (!state) return;
  const somethingToLose = state.lines > 0 && state.phase !== "over";
  if (!session.phase || (somethingToLose && !(await ask("#confirm-speed"))))
    return showSpeed(state);
  const chosen = speedInputs.filter((input) => input.checked);
  session.startNew({
    speed: chosen[0].value,
    steady: chosen.some(({ name }) => name === "steady"),
  });
  resumeAfterSettings = true;
});

one("#settings").addEventListener("close", () => {
  if (resumeAfterSettings) session.resume();
  resumeAfterSettings = false;
});

one("[data-command=end]").onclick = async () => (await ask("#confirm-end")) && session.end();
