// Televisions run browsers as old as Chromium 68: this and all that it imports keep to ES2018.

import { keepAwake } from "../awake.js";
import { callOutClear } from "../board/callouts.js";
import { BoardView } from "../board/view.js";
import { one, pageData, show } from "../dom.js";
import { CLOSE, Link } from "../link.js";
import { TurnClock } from "../turn-clock.js";
import { fitNames } from "./fit.js";
import { showPodium, showRanking } from "./ranking.js";

const RETRY_AFTER_LIMIT_MS = 10000;
const COVERS = { ready: "Get ready", countdown: "", playing: "", paused: "Paused", over: "" };

/** @type {{socket: string, geometries: Record<string, Geometry>}} */
const page = pageData();
const board = new BoardView(page.geometries.fall);
const turnClock = new TurnClock();
/** @type {Standings | null} */
let standings = null;
/** @type {State | null} */
let latest = null;

/** @param {string} text */
function notify(text) {
  show("notice", text);
  one("#notice").hidden = !text;
}

/** @param {Standings} message */
function showStandings(message) {
  const { detail, finished } = (standings = message);
  document.body.dataset.game = detail.game;
  document.body.dataset.view = finished ? "finished" : "playing";
  board.geometry = page.geometries[detail.game];
  board.refit();
  const round = detail.rounds > 1 ? ` · Round ${detail.round} of ${detail.rounds}` : "";
  show("title", detail.title + (finished ? " · Final results" : round));
  show("player", message.up_next || "");
  show("follows", detail.follows || "");
  one("#follows").hidden = !detail.follows;
  showRanking(message);
  showPodium(message);
  showTurn();
  fitNames();
}

function showTurn() {
  if (!standings) return;
  const { turn, to_beat: toBeat, rival } = standings.detail;
  const state = latest && latest.turn === turn ? latest : null;
  const phase = state ? state.phase : "ready";
  const score = state ? state.score : 0;
  // The player could study a paused board up here just as well as on the tablet.
  board.show(state, { concealed: Boolean(COVERS[phase]) });
  show("cover", COVERS[phase]);
  show("role", phase === "ready" ? "Up now" : "Playing");
  one("#time-left").hidden = !state || state.time_limit === null;
  if (state) turnClock.follow(state, phase === "playing");
  else
    for (const [name, value] of Object.entries({ score, lines: 0, level: "–" })) show(name, value);

  const gap = toBeat === null ? 0 : score - toBeat;
  const chase = gap ? `${Math.abs(gap)} ${gap > 0 ? "ahead of" : "behind"}` : "Level with";
  show("chase", toBeat === null ? "Setting the score to beat" : chase);
  show("rival", rival || "");
  one("#chase").classList.toggle("ahead", gap > 0);
  const share = toBeat === null ? 0 : gap >= 0 ? 1 : score / toBeat;
  one("#chase .meter span").style.transform = `scaleX(${share})`;
}

/** @param {State} state */
function showState(state) {
  if (latest && latest.session === state.session) callOutClear(latest, state, board.geometry);
  latest = state;
  showTurn();
}

const link = new Link({
  path: () => page.socket,
  onMessage(message) {
    notify("");
    if (message.type === "standings") showStandings(message);
    else showState(message);
  },
  onLost: () => notify("Connection lost. Reconnecting…"),
  onRefused(code, cause) {
    if (code === CLOSE.limit) {
      notify(cause);
      setTimeout(() => link.open(), RETRY_AFTER_LIMIT_MS);
    } else {
      notify(code === CLOSE.over ? "" : "This screen was refused. Allow cookies, then reload.");
      document.body.dataset.view = code === CLOSE.over ? "closed" : "waiting";
    }
  },
});

addEventListener("resize", fitNames);
keepAwake();
link.open();
