import { show } from "../dom.js";
import { Link } from "../link.js";
import { predict } from "./prediction.js";

// A Drop this soon after a piece locked by itself was meant for that piece.
const AFTER_OWN_LOCK_MS = 200;
// A worn key or a trembling finger can press twice in this time.
const BOUNCE_MS = 120;

/** The page's side of a session: the server's last word, and the inputs still on their way. */
export class RemoteSession {
  /**
   * @param {PlayPage} page
   * @param {(before: State | null) => void} onChange
   * @param {AbortSignal} [signal]
   */
  constructor(page, onChange, signal) {
    this.geometry = page.geometry;
    this.onChange = onChange;
    /** @type {State | null} What the server has said. */
    this.state = null;
    /** @type {State | null} The same with unanswered inputs applied. */
    this.view = null;
    /** @type {"connecting" | "open" | "lost" | {code: number, cause: string}} */
    this.status = "connecting";
    /** @type {{seq: number, piece: number, action: Action}[]} */
    this.pending = [];
    this.seq = 0;
    this.noDropUntil = 0;
    this.link = new Link({
      signal,
      path: () =>
        this.state ? `${page.socket.split("?")[0]}?lease=${this.state.lease}` : page.socket,
      onMessage: (message) => this.hear(message),
      onLost: (cause) => {
        show("why-lost", cause);
        this.disconnect("lost");
      },
      onRefused: (code, cause) => this.disconnect({ code, cause }),
    });
  }

  /** The phase, while there is a server to say so. */
  get phase() {
    return this.status === "open" && this.state ? this.state.phase : null;
  }

  get running() {
    return this.phase === "playing" || this.phase === "countdown";
  }

  /**
   * @param {Action} action
   * @returns {boolean} Whether it was sent.
   */
  act(action) {
    if (this.phase !== "playing" || !this.view?.active) return false;
    if (action === "hard_drop") {
      if (performance.now() < this.noDropUntil) return false;
      this.noDropUntil = performance.now() + BOUNCE_MS;
    }
    const input = { seq: ++this.seq, piece: this.view.placed, action };
    this.pending.push(input);
    this.link.send({ type: "input", ...input });
    this.update(this.state);
    return true;
  }

  /** @param {string} reason */
  pause(reason) {
    if (this.running) this.link.send({ type: "pause", reason });
  }

  resume() {
    this.link.send({ type: "resume" });
  }

  end() {
    this.link.send({ type: "end" });
  }

  /** @param {{speed?: string, steady?: boolean}} [rules] */
  startNew(rules) {
    this.link.send({ type: "new", ...rules });
  }

  /**
   * @private
   * @param {State} news
   */
  hear(news) {
    const before = this.state;
    const state = { ...before, ...news };
    const sameSession = before?.session === state.session;
    if (sameSession && this.view && state.placed > this.view.placed) {
      this.noDropUntil = performance.now() + AFTER_OWN_LOCK_MS;
    }
    this.pending = sameSession ? this.pending.filter((input) => input.seq > state.ack) : [];
    this.state = state;
    this.status = "open";
    this.link.setBrisk(this.running);
    this.update(before);
  }

  /**
   * @private
   * @param {RemoteSession["status"]} status
   */
  disconnect(status) {
    this.status = status;
    this.pending = [];
    this.seq = 0;
    this.update(this.state);
  }

  /**
   * @private
   * @param {State | null} before
   */
  update(before) {
    this.view = this.state && predict(this.state, this.pending, this.geometry);
    this.onChange(before);
  }
}
