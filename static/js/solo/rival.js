import { BoardView } from "../board/view.js";
import { grouped, one, setText } from "../browser/dom.js";
import { FrameLoader } from "../replay/frame-loader.js";
import { leadInWords } from "./lead.js";

const STEP_MS = 100;

/** Plays a recorded round along with the player's: by the clock if there is one, else by piece. */
export class Rival {
  /**
   * @param {RecordedRival} recorded
   * @param {Geometry} geometry
   */
  constructor(recorded, geometry) {
    this.recorded = recorded;
    this.loader = new FrameLoader(recorded);
    this.board = new BoardView(one("#rival"), geometry);
    this.line = one("#chase");
    this.goal = this.line.textContent;
    /** @type {State | null} The state at the last lock, so that drop points do not flicker. */
    this.atLock = null;
    this.timer = this.steps = this.since = 0;
    this.isRunning = false;
  }

  /**
   * @param {State} state
   * @param {boolean} isRunning
   */
  follow(state, isRunning) {
    const was = this.atLock;
    const isSame = was?.session === state.session && was.placed === state.placed;
    if (isSame && was.phase === state.phase && isRunning === this.isRunning) return;
    [this.atLock, this.isRunning, this.since] = [state, isRunning, performance.now()];
    this.step(state);
  }

  /** @param {number} score The player's, at the end. */
  verdictOn(score) {
    const lead = score - this.recorded.score;
    let words = gettext("A dead heat!");
    if (lead > 0) words = gettext("You beat it by %(gap)s!");
    if (lead < 0) words = gettext("You were %(gap)s short.");
    return interpolate(words, { gap: grouped(Math.abs(lead)) }, true);
  }

  /**
   * @private
   * @param {State} state
   */
  async step(state) {
    const { duration, lockTimes } = this.recorded;
    const ours = ++this.steps;
    clearTimeout(this.timer);
    let time = state.placed ? (lockTimes[state.placed - 1] ?? duration) : 0;
    if (state.time_limit) {
      time = state.time + (this.isRunning ? performance.now() - this.since : 0);
      if (this.isRunning) this.timer = setTimeout(() => this.step(state), STEP_MS);
    }
    if (state.phase === "over") time = duration;
    const frame = await this.loader.frameAt(Math.min(time, duration)).catch(() => null);
    if (!frame || ours !== this.steps) return;
    if (frame !== this.board.frame) this.board.show(frame);
    this.showLead(state.placed && state.phase !== "over" ? state.score - frame.score : null);
  }

  /**
   * @private
   * @param {number | null} lead
   */
  showLead(lead) {
    setText(this.line, lead === null ? (this.goal ?? "") : leadInWords(lead));
    this.line.className = lead === null ? "goal" : lead > 0 ? "ahead" : "";
  }
}
