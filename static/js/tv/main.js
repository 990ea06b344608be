// Televisions run browsers as old as Chromium 68: this and all that it imports keep to ES2018.

import { keepAwake } from "../awake.js";
import { one, pageData, show } from "../dom.js";
import { fitLines, fitPodium } from "../fit.js";
import { CLOSE, Link } from "../link.js";
import { showTable } from "./night.js";
import { showPodium, showRanking } from "./ranking.js";
import { TurnView } from "./turn.js";

const RETRY_AFTER_LIMIT_MS = 10000;
const RESULT_SHOWN_MS = 4000;

/** @type {{socket: string, games: Record<string, ScreenGame>}} */
const page = pageData();
const turnView = new TurnView(page.games);
/** @type {Standings | null} */
let standings = null;
/** @type {State | null} */
let latest = null;
// Runs while a turn that has just ended stays up, so that the room can see how it went.
let lingering = 0;

/** @param {string} text */
function notify(text) {
  show("notice", text);
  one("#notice").hidden = !text;
}

function fitNames() {
  fitPodium(one("#podium"), 0.9 * innerHeight);
  fitLines();
}

/** @param {Standings} message */
function showStandings(message) {
  standings = message;
  showRanking(message);
  const { state, turn } = turnView;
  if (!state || state.phase === "ready" || turn === message.detail.turn) return moveOn();
  lingering = lingering || setTimeout(moveOn, RESULT_SHOWN_MS);
  fitNames();
}

/** Shows the turn now due, or the podium. */
function moveOn() {
  clearTimeout(lingering);
  lingering = 0;
  if (!standings) return;
  const { detail, finished } = standings;
  document.body.dataset.look = page.games[detail.game].look;
  document.body.dataset.view = finished ? "finished" : "playing";
  const leftOut = detail.left_out.map((round) =>
    interpolate(gettext("%(round)s left out"), { round }, true),
  );
  const stage = finished ? gettext("Final results") : detail.stage;
  show("title", [detail.title, stage, ...leftOut].filter(Boolean).join(" · "));
  showTable(detail.table);
  showPodium(standings);
  turnView.showDue(standings, latest);
  fitNames();
}

/** @param {State} state */
function showState(state) {
  latest = state;
  const running = state.phase === "countdown" || state.phase === "playing";
  if (lingering && running && state.turn !== turnView.turn) moveOn();
  else turnView.hear(state);
}

const link = new Link({
  path: () => page.socket,
  onMessage(message) {
    notify("");
    if (message.type === "standings") showStandings(message);
    else showState(message);
  },
  onLost: () => notify(gettext("Connection lost. Reconnecting…")),
  onRefused(code, cause) {
    if (code === CLOSE.limit) {
      notify(cause);
      setTimeout(() => link.open(), RETRY_AFTER_LIMIT_MS);
    } else {
      moveOn();
      notify(
        code === CLOSE.over ? "" : gettext("This screen was refused. Allow cookies, then reload."),
      );
      document.body.dataset.view = code === CLOSE.over ? "closed" : "waiting";
    }
  },
});

addEventListener("resize", fitNames);
keepAwake();
link.open();
