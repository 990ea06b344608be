import { keepTrying, request } from "../network/requests.js";
import { unfold } from "./frames.js";

const ANSWER_MS = 10000;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Plays a few seconds of a challenge, over and over. */
export class Demo {
  /** @param {import("./view.js").BoardView} board */
  constructor(board) {
    this.board = board;
    this.url = "";
    this.timer = 0;
  }

  /** @param {string} url The URL of the demo's frames. An empty one stops the demo. */
  async follow(url) {
    if (url === this.url) return;
    this.url = url;
    clearTimeout(this.timer);
    this.board.show(null);
    if (!url) return;
    const fetchFrames = () =>
      request(url, ANSWER_MS).then((response) => response && response.json().catch(() => null));
    const changes = await keepTrying(fetchFrames, () => this.url === url);
    if (changes && this.url === url) this.play(unfold(changes), 0);
  }

  /**
   * @private
   * @type {(frames: Frame[], place: number) => void}
   */
  play(frames, place) {
    const [frame, next] = [frames[place], (place + 1) % frames.length];
    clearTimeout(this.timer);
    this.board.show(frame);
    if (reducedMotion.matches) return;
    this.timer = setTimeout(() => this.play(frames, next), frames[next].time - frame.time);
  }
}
