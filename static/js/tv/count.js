import { pageData, setText } from "../browser/dom.js";

const LONGEST_SECONDS = 20;

/** Shows the seconds that are left of the room's count. */
export class Count {
  /** @param {HTMLElement} figure */
  constructor(figure) {
    this.figure = figure;
    this.serverIsAheadBy = pageData().now - Date.now();
    this.timer = 0;
  }

  /** @param {number | null} endsAt By the server's clock. */
  follow(endsAt) {
    this.stop();
    if (endsAt === null) return setText(this.figure, "");
    const left = Math.max(0, endsAt - Date.now() - this.serverIsAheadBy);
    setText(this.figure, Math.min(LONGEST_SECONDS, Math.ceil(left / 1000)));
    if (left) this.timer = setTimeout(() => this.follow(endsAt), (left % 1000) + 1);
  }

  stop() {
    clearTimeout(this.timer);
  }
}
