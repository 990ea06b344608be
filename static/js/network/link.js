import { inPagesLanguage, isFromServer, request } from "./requests.js";

export const CLOSE = {
  takenOver: 4001,
  turnChanged: 4002,
  notYours: 4003,
  over: 4004,
  limit: 4008,
};

const BRISK_PING_MS = 500;
const SLOW_PING_MS = 10000;
const ANSWER_MS = 2000;
// Longer, because taking a session from a dead server takes a second.
const FIRST_ANSWER_MS = 4000;
// For a server that took the last socket and had no time to answer. Each new try adds to its work.
const PATIENT_ANSWER_MS = 16000;
const LONGEST_RETRY_MS = 2000;
// Inputs put pings off, but only this far, so that the round trip is known in busy play too.
const MEASURE_EVERY_MS = 1500;
const ROUND_TRIPS_KEPT = 4;
// Two sockets may have met a server that was away. A third was tried only because it answered.
const UNOPENED_BEFORE_ADVICE = 3;

/** A WebSocket that notices when it has gone quiet, and reconnects. */
export class Link {
  /**
   * @param {object} owner
   * @param {() => string} owner.path
   * @param {(message: any) => void} owner.onMessage
   * @param {(cause: string) => void} owner.onLost It is being retried, or is in a queue.
   * @param {(code: number, cause: string) => void} owner.onRefused It is not retried.
   * @param {AbortSignal} [owner.signal] Closes it for good.
   */
  constructor(owner) {
    this.owner = owner;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.pingEvery = SLOW_PING_MS;
    this.failures = this.attempt = this.pingedAt = this.unopened = 0;
    this.cause = "";
    this.isUnanswered = false;
    /** @type {number[]} When each ping that awaits its answer was sent. */
    this.pings = [];
    /** @type {number[]} */
    this.roundTrips = [];
    this.pingTimer = this.answerTimer = this.retryTimer = 0;

    const { signal } = owner;
    // A device that has slept still has a socket that looks open.
    document.addEventListener("visibilitychange", () => this.ping(), { signal });
    addEventListener("online", () => this.ping(), { signal });
    addEventListener("offline", () => this.ping(), { signal });
    addEventListener("pagehide", () => this.socket && this.lose(), { signal });
    if (signal) signal.addEventListener("abort", () => this.close());
  }

  open() {
    this.close();
    const socket = new WebSocket(inPagesLanguage(this.owner.path()).replace("http", "ws"));
    let cause = "";
    this.unopened++;
    socket.onopen = () => {
      this.unopened = 0;
      this.isUnanswered = true;
      this.pingLater();
    };
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      clearTimeout(this.answerTimer);
      this.answerTimer = this.failures = 0;
      this.isUnanswered = false;
      this.cause = "";
      if (message.code === "busy") this.owner.onLost(message.message);
      else if (message.type === "error") cause = message.message;
      else if (message.type === "pong") this.measure();
      else this.owner.onMessage(message);
    };
    socket.onclose = ({ code }) => {
      if (!Object.values(CLOSE).includes(code)) return this.lose();
      this.close();
      this.owner.onRefused(code, cause);
    };
    this.socket = socket;
    this.expectAnswer(this.isUnanswered ? PATIENT_ANSWER_MS : FIRST_ANSWER_MS);
  }

  /** @param {{type: string} & Record<string, unknown>} message */
  send(message) {
    if (!this.socket || this.socket.readyState !== WebSocket.OPEN) return;
    this.socket.send(JSON.stringify(message));
    // Other messages may rightly go unanswered, so a ping follows them to test the line.
    if (message.type !== "input" && message.type !== "ping") return this.ping();
    this.expectAnswer(ANSWER_MS);
    this.pingLater();
    if (message.type === "ping") this.pings.push((this.pingedAt = performance.now()));
    else if (performance.now() - this.pingedAt > MEASURE_EVERY_MS) this.ping();
  }

  /** Call before a message that the server has to store before it answers anything else. */
  allowTimeToStore() {
    clearTimeout(this.answerTimer);
    this.answerTimer = 0;
    this.expectAnswer(PATIENT_ANSWER_MS);
  }

  ping() {
    // The longest of the recent ones, so that jitter does not cost the player time.
    const rtt = this.roundTrips.length ? Math.ceil(Math.max(...this.roundTrips)) : undefined;
    this.send({ type: "ping", rtt });
  }

  /** @param {boolean} brisk Whether a game is running, so that silence should pause it. */
  setBrisk(brisk) {
    const starting = brisk && this.pingEvery !== BRISK_PING_MS;
    this.pingEvery = brisk ? BRISK_PING_MS : SLOW_PING_MS;
    if (starting) this.ping();
  }

  /** @private */
  measure() {
    const sentAt = this.pings.shift();
    if (sentAt === undefined) return;
    this.roundTrips = [performance.now() - sentAt, ...this.roundTrips].slice(0, ROUND_TRIPS_KEPT);
  }

  /** @private */
  pingLater() {
    clearTimeout(this.pingTimer);
    this.pingTimer = setTimeout(() => this.ping(), this.pingEvery);
  }

  /**
   * @private
   * @param {number} within
   */
  expectAnswer(within) {
    if (this.answerTimer) return;
    this.answerTimer = setTimeout(() => {
      this.answerTimer = 0;
      if (document.hidden) this.expectAnswer(within);
      else this.lose();
    }, within);
  }

  /** @private */
  lose() {
    this.close();
    this.owner.onLost(this.cause);
    this.retryLater();
  }

  /** @private */
  retryLater() {
    // Spread out, or every page that lost the same server would come back in the same instant.
    const wait = Math.min(LONGEST_RETRY_MS, 100 * 2 ** this.failures++) * (0.5 + Math.random() / 2);
    const firstTry = this.failures === 1;
    this.retryTimer = setTimeout(() => (firstTry ? this.open() : this.openIfServerAnswers()), wait);
  }

  /**
   * Reconnects once the server answers HTTP: Firefox delays sockets after failures, up to 60 s.
   * @private
   */
  async openIfServerAnswers() {
    const { attempt } = this;
    const method = this.unopened < UNOPENED_BEFORE_ADVICE ? "HEAD" : "GET";
    const url = inPagesLanguage(`/ws/?origin=${location.origin}`);
    const response = await request(url, FIRST_ANSWER_MS, { method });
    const advice = response && response.status === 426 ? await response.text().catch(() => "") : "";
    if (attempt !== this.attempt) return;
    if (advice !== this.cause) this.owner.onLost((this.cause = advice));
    if (isFromServer(response)) this.open();
    else this.retryLater();
  }

  close() {
    for (const timer of [this.pingTimer, this.answerTimer, this.retryTimer]) clearTimeout(timer);
    this.attempt++;
    this.answerTimer = 0;
    this.pings = [];
    this.pingEvery = SLOW_PING_MS;
    if (!this.socket) return;
    // A dead socket can take minutes to close, and nothing it says by then is wanted.
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }
}
