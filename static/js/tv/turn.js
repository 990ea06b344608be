import { callOutClear } from "../board/callouts.js";
import { BoardView } from "../board/view.js";
import { one, show } from "../dom.js";
import { fitLines } from "../fit.js";
import { TurnClock } from "../turn-clock.js";

const COVERS = { ready: "Get ready", countdown: "", playing: "", paused: "Paused", over: "" };
const ROLES = {
  ready: "Up now",
  countdown: "Get ready",
  playing: "Playing",
  paused: "Playing",
  over: "Turn over",
};

/** One turn: whose it is, its board, and its score against the leader's. */
export class TurnView {
  /** @param {Record<string, Geometry>} geometries */
  constructor(geometries) {
    this.geometries = geometries;
    this.board = new BoardView(geometries.fall);
    this.clock = new TurnClock();
    /** @type {Standings["detail"] | null} */
    this.detail = null;
    /** @type {State | null} */
    this.state = null;
  }

  /** The id of the turn on show. */
  get turn() {
    return this.detail && this.detail.turn;
  }

  /**
   * @param {Standings} standings
   * @param {State | null} latest The last frame heard, of any turn.
   */
  showDue({ detail, up_next: player }, latest) {
    this.detail = detail;
    this.board.geometry = this.geometries[detail.game];
    this.board.refit();
    show("player", player || "");
    show("follows", detail.follows || "");
    one("#follows").hidden = !detail.follows;
    this.state = latest && latest.turn === detail.turn ? latest : null;
    this.draw(detail);
  }

  /** @param {State} state */
  hear(state) {
    if (!this.detail || state.turn !== this.turn) return;
    if (this.state) callOutClear(this.state, state, this.board.geometry);
    this.state = state;
    this.draw(this.detail);
  }

  /**
   * @private
   * @param {Standings["detail"]} detail
   */
  draw(detail) {
    const { state } = this;
    const phase = state ? state.phase : "ready";
    const score = state ? state.score : 0;
    // The player could study a paused board up here just as well as on the tablet.
    this.board.show(state, { concealed: Boolean(COVERS[phase]) });
    show("cover", COVERS[phase]);
    show("role", ROLES[phase]);
    // Most Block Drop players leave the hold box off.
    one(".hold").hidden = detail.game === "drop" && !(state && state.hold);
    one("#time-left").hidden = !state || state.time_limit === null;
    if (state) this.clock.follow(state, phase === "playing");
    else for (const [name, value] of Object.entries({ lines: 0, level: "–" })) show(name, value);

    const digitsBefore = (one("#score").textContent || "").length;
    show("score", score);
    // The name has whatever room the score leaves.
    if (String(score).length !== digitsBefore) fitLines();
    showChase(score, detail);
  }
}

/**
 * @param {number} score
 * @param {Standings["detail"]} detail
 */
function showChase(score, { to_beat: toBeat, rival }) {
  const gap = toBeat === null ? 0 : score - toBeat;
  const chase = gap ? `${Math.abs(gap)} ${gap > 0 ? "ahead of" : "behind"}` : "Level with";
  show("chase", toBeat === null ? "Setting the score to beat" : chase);
  show("rival", rival || "");
  one("#chase").classList.toggle("ahead", gap > 0);
  const share = toBeat === null ? 0 : gap >= 0 ? 1 : score / toBeat;
  one("#chase .meter span").style.transform = `scaleX(${share})`;
}
