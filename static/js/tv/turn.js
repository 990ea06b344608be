import { BoardView } from "../board/view.js";
import { one, setSentence, show } from "../dom.js";
import { fitLines } from "../fit.js";
import { TurnClock } from "../turn-clock.js";

const COVERS = {
  ready: gettext("Get ready"),
  countdown: "",
  playing: "",
  paused: gettext("Paused"),
  over: "",
};
const ROLES = {
  ready: gettext("Up now"),
  countdown: gettext("Get ready"),
  playing: gettext("Playing"),
  paused: gettext("Playing"),
  over: gettext("Turn over"),
};

/** One turn: whose it is, its board, and its score against the leader's. */
export class TurnView {
  /** @param {Record<string, ScreenGame>} games */
  constructor(games) {
    this.games = games;
    this.board = new BoardView(one(".board"), Object.values(games)[0].geometry);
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
    this.board.geometry = this.games[detail.game].geometry;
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
    if (this.state) this.board.callOutClear(this.state, state);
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
    const headStart =
      detail.head_start && interpolate(gettext("+%(head_start)s head start"), detail, true);
    show("role", [ROLES[phase], headStart].filter(Boolean).join(" · "));
    // Where the hold box is a setting, most players leave it off.
    one(".hold", this.board.root).hidden =
      this.games[detail.game].holdIsOptional && !(state && state.hold);
    one("#time-left").hidden = !state || state.time_limit === null;
    const piecesLeft = state && state.piece_limit && state.piece_limit - state.placed;
    one("#pieces-left").hidden = piecesLeft === null;
    show("pieces-left", piecesLeft || 0);
    if (state) this.clock.follow(state, phase === "playing");
    else
      for (const [name, value] of Object.entries({ lines: 0, level: "–" }))
        show(name, value, this.board.root);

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
  const words =
    toBeat === null
      ? gettext("Setting the score to beat")
      : gap > 0
        ? gettext("%(gap)s ahead of %(rival)s")
        : gap < 0
          ? gettext("%(gap)s behind %(rival)s")
          : gettext("Level with %(rival)s");
  setSentence(one("#chase p"), words, { gap: Math.abs(gap), rival: rival || "" });
  one("#chase").classList.toggle("ahead", gap > 0);
  const share = toBeat === null ? 0 : gap >= 0 ? 1 : score / toBeat;
  one("#chase .meter span").style.transform = `scaleX(${share})`;
}
