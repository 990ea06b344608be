import { callOut } from "../board/callouts.js";
import { all, csrfToken, one, pageData, show } from "../dom.js";
import { outwaitLeftoverTaps } from "../leftover-taps.js";
import { announce, ask } from "./panels.js";
import { setUpTable } from "./table.js";

/** @type {PlayPage} */
const page = pageData();
const speedInputs = /** @type {HTMLInputElement[]} */ (all("#speed input"));
const session = setUpTable(page, { onChange, keep });
let resumeAfterSettings = false;

/** @param {State} state */
const beatsBest = (state) => state.score > (state.best ?? 0);

/** @param {State | null} before */
function onChange(before) {
  const { state } = session;
  if (!state || state === before) return;
  show("best", Math.max(state.best ?? 0, state.score));
  if (state.session !== before?.session) {
    showSpeed(state);
  } else if (state.best && beatsBest(state) && !beatsBest(before)) {
    callOut("New best!");
    announce("New best!");
  }
  if (state.phase === "over" && (before?.phase !== "over" || before.session !== state.session)) {
    if (state.reason === "top_out") outwaitLeftoverTaps(one("[data-panel=over]"));
    one("#new-best").hidden = !beatsBest(state);
    const replay = /** @type {HTMLAnchorElement} */ (one("#watch-replay"));
    replay.href = `/sessions/${state.session}/`;
    // A session with no input has no replay, and it cannot have scored.
    replay.hidden = state.score === 0;
    announce(`Game over. ${state.score} points.${beatsBest(state) ? " New best!" : ""}`);
  }
}

/** @param {State} state */
function showSpeed({ speed, steady }) {
  for (const input of speedInputs) {
    input.checked = input.name === "steady" ? steady : input.value === speed;
  }
  show("speed", steady ? `${speed}, steady` : speed);
}

/** @param {Partial<Preferences>} change */
async function keep(change) {
  const saved = await fetch(page.preferencesUrl ?? "", {
    method: "POST",
    headers: { "X-CSRFToken": csrfToken() },
    body: JSON.stringify(change),
    keepalive: true,
  }).catch(() => null);
  one("#not-saved").hidden = Boolean(saved?.ok);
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
