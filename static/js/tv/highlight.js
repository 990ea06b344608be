/** @import { Lane } from "./lane.js" */

import { unfold } from "../board/frames.js";
import { one, setText } from "../browser/dom.js";
import { fit } from "../text/fit.js";
import { inPagesLanguage, keepTrying, request } from "../network/requests.js";
import { screenCode } from "./layout.js";

const ANSWER_MS = 10000;
const REST_MS = 1200;
// Then it rests on its last frame, so that a long hand-over does not become a nuisance.
const SHOWINGS = 3;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {{turn: number, entrant: number, title: string, frames: Frame[]}} Clip */

/** @returns {Promise<Clip | false | null>} False if there is none, and null if it did not come. */
async function fetchClip() {
  const response = await request(inPagesLanguage(`/tv/${screenCode()}/highlight.json`), ANSWER_MS);
  if (response && response.status === 404) return false;
  return response && response.ok ? response.json().catch(() => null) : null;
}

/** Plays the best few seconds of the last turn, in the rival's lane during the hand-over. */
export class Highlight {
  /**
   * @param {Lane} lane
   * @param {() => void} onFetched
   */
  constructor(lane, onFetched) {
    this.lane = lane;
    this.onFetched = onFetched;
    /** @type {number | null} */
    this.turn = null;
    /** @type {Clip | null} */
    this.clip = null;
    this.timer = 0;
  }

  /** @param {number | null} turn Null stops it at once. */
  async follow(turn) {
    if (turn === this.turn) return;
    clearTimeout(this.timer);
    [this.turn, this.clip] = [turn, null];
    delete this.lane.root.dataset.highlight;
    one(".callouts", this.lane.root).textContent = "";
    if (!turn) return;
    const clip = await keepTrying(fetchClip, () => this.turn === turn);
    if (!clip || clip.turn !== this.turn || this.clip) return;
    this.clip = clip;
    this.onFetched();
    this.begin(clip);
  }

  /**
   * @private
   * @param {Clip} clip
   */
  begin({ title, frames: changes }) {
    const { lane } = this;
    lane.root.dataset.highlight = changes.length ? "clip" : "word";
    if (!changes.length) return lane.paint(null, title);
    setText(one(".caption span", lane.root), title);
    fit(one(".caption", lane.root));
    const frames = unfold(changes);
    if (reducedMotion.matches) lane.paint(frames[frames.length - 1], "");
    else this.play(frames, 0, SHOWINGS);
  }

  /**
   * @private
   * @type {(frames: Frame[], place: number, showings: number) => void}
   */
  play(frames, place, showings) {
    const [before, frame, next] = [frames[place - 1], frames[place], frames[place + 1]];
    this.lane.paint(frame, "");
    if (before) this.lane.callOut(before, frame);
    if (next) {
      this.timer = setTimeout(() => this.play(frames, place + 1, showings), next.time - frame.time);
    } else if (showings > 1) {
      this.timer = setTimeout(() => this.play(frames, 0, showings - 1), REST_MS);
    }
  }
}
