import { show } from "../browser/dom.js";
import { Link } from "../network/link.js";
import { predict } from "./prediction.js";

// A Drop this soon after a piece locked by itself was meant for that piece.
const AFTER_OWN_LOCK_MS = 200;
// A worn key or a trembling finger can press twice in this time.
const BOUNCE_MS = 120;
const GENTLE_BOUNCE_MS = 400;

/** The page's side of a session: the server's last word, and the inputs still on their way. */
export class RemoteSession {
  /**
   * @param {PlayPage} page
   * @param {(before: State | null) => void} onChange
   * @param {AbortSignal} [signal]
   */
  constructor(page, onChange, signal) {
    this.geometry = page.geometry;
    this.preferences = page.preferences;
    this.onChange = onChange;
    /** @type {State | null} What the server has said. */
    this.state = null;
    /** @type {State | null} That state with unanswered inputs applied. */
    this.view = null;
    /** @type {"connecting" | "open" | "lost" | {code: number, cause: string}} */
    this.status = "connecting";
    /** @type {Input[]} */
    this.pending = [];
    /** @type {Input | null} The last input sent in this session since the page loaded. */
    this.lastInput = null;
    /** @type {string | undefined} */
    this.lease = page.lease;
    this.wasResumed = false;
    this.seq = 0;
    this.noDropUntil = 0;
    this.link = new Link({
      signal,
      path: () => (this.lease ? `${page.socket.split("?")[0]}?lease=${this.lease}` : page.socket),
      onMessage: (message) => this.hear(message),
      onLost: (cause) => {
        show("why-lost", cause);
        this.disconnect("lost");
      },
      onRefused: (code, cause) => {
        if (this.state || !this.lease) return this.disconnect({ code, cause });
        // The session that the page came back for is no longer to be had.
        this.lease = undefined;
        this.link.open();
      },
    });
  }

  /** The session's phase, or null while it is not connected. */
  get phase() {
    return this.status === "open" && this.state ? this.state.phase : null;
  }

  get running() {
    return this.phase === "playing" || this.phase === "countdown";
  }

  /** Whether the session has had an input, as far as this page can tell. */
  get wasPlayed() {
    return Boolean(this.lastInput || this.wasResumed);
  }

  /** Whether starting afresh would lose something. */
  get isBeingPlayed() {
    return Boolean(this.state?.score || this.wasPlayed) && this.state?.phase !== "over";
  }

  /**
   * @param {Action} action
   * @returns {boolean} Whether it was sent.
   */
  act(action) {
    if (this.phase !== "playing" || !this.view?.active) return false;
    if (action === "hard_drop") {
      if (performance.now() < this.noDropUntil) return false;
      this.noDropUntil =
        performance.now() + (this.preferences.gentle ? GENTLE_BOUNCE_MS : BOUNCE_MS);
    }
    const input = { seq: ++this.seq, piece: this.view.placed, action };
    this.pending.push((this.lastInput = input));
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
      this.noDropUntil = Math.max(this.noDropUntil, performance.now() + AFTER_OWN_LOCK_MS);
    }
    this.pending = sameSession ? this.pending.filter((input) => input.seq > state.ack) : [];
    if (!sameSession) this.lastInput = null;
    // A page load is given a paused round only if it has been played or set aside.
    if (!sameSession) this.wasResumed = state.phase === "paused" && state.time > 0;
    this.state = state;
    this.lease = state.lease;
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
