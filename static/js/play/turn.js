import { Demo } from "../board/demo.js";
import { BoardView } from "../board/view.js";
import { all, boosted, grouped, one, pageData, setText, show } from "../browser/dom.js";
import { CLOSE } from "../network/link.js";
import { isGuarded } from "../browser/taps.js";
import { TurnClock } from "../board/turn-clock.js";
import { showBar, showChase } from "./chase.js";
import { announce, ask } from "./panels.js";
import { setUpPlayArea } from "./area.js";

const RESULT_SHOWN_MS = 1500;

/** @param {Bar} bar */
const isFull = ({ rows, target }) => rows >= target;

/** One turn of a contest, from its hand-over to its result. */
export class Turn {
  /**
   * @param {() => void} onIdle Called when it is not being played, so the page may change.
   * @param {AbortSignal} signal Takes it all down.
   */
  constructor(onIdle, signal) {
    this.onIdle = onIdle;
    this.handOver = one("#hand-over");
    this.ready = /** @type {HTMLButtonElement} */ (one("#ready"));
    this.clock = new TurnClock();
    this.awaitsReady = !this.handOver.hidden;
    this.resultTimer = 0;
    this.waitsForOthers = this.wasLost = this.hasPressedReady = false;
    /** @type {PlayPage} */
    const page = pageData();
    const area = setUpPlayArea(page, (before) => this.update(before), {
      signal,
      waitsToBeSeen: true,
    });
    this.session = area.session;
    this.board = area.board;

    const [card] = all("[data-demo]").filter((each) => each.offsetParent);
    this.demo = card ? new Demo(new BoardView(card, page.geometry, signal)) : null;
    this.demo?.follow(card.dataset.demo ?? "");
    signal.addEventListener("abort", () => this.demo?.follow(""));

    this.ready.onclick = () => this.sayReady();
    one("[data-command=end]").onclick = async () => {
      this.session.pause("player");
      if (await ask("#confirm-end")) this.session.end();
    };
    addEventListener("unguarded", () => this.offerReady(), { signal });
    signal.addEventListener("abort", () => this.clock.stop());
  }

  get isBusy() {
    return this.session.running || Boolean(this.resultTimer);
  }

  /** Whether the server has said that this page's turn is no longer the one to play. */
  get isOutdated() {
    const { state, status } = this.session;
    const code = typeof status === "object" && status.code;
    return code === CLOSE.turnChanged || code === CLOSE.over || state?.phase === "over";
  }

  get isRefused() {
    const { status } = this.session;
    return typeof status === "object" && status.code === CLOSE.notYours;
  }

  /**
   * @private
   * @param {State | null} before
   */
  update(before) {
    const { session } = this;
    const { state, status } = session;
    // A postponed turn comes back paused, and needs handing over like any other.
    if (state && state.phase !== "paused") this.awaitsReady = state.phase === "ready";
    // A refusal is explained on the area, so the hand-over makes way for it.
    const handingOver = this.awaitsReady && (typeof status !== "object" || this.isOutdated);
    this.handOver.hidden = !handingOver;
    if (!handingOver) this.demo?.follow("");
    one(".play-area").hidden = handingOver;
    if (status !== "connecting") one(".play-area").dataset.connected = "true";
    one("[data-lost]", this.handOver).hidden = status !== "lost";
    // Ready lapses with its socket, and its player should not have to notice.
    const wasReady = this.waitsForOthers || this.hasPressedReady;
    const hasLapsed = wasReady && session.phase === "ready" && !state?.ready;
    if (hasLapsed && state !== before && this.wasLost && !document.hidden) this.sayReady();
    this.wasLost = status === "lost";
    if (state?.ready || state?.phase !== "ready") this.hasPressedReady = false;
    if (session.phase) this.waitsForOthers = Boolean(state?.ready);
    this.offerReady();
    // The server waits for a page that has fallen silent, but only once it has heard a ping.
    if (state && state !== before && state.phase === "ready") session.link.ping();
    if (state) this.showState(state, before);
    if (!this.isBusy) this.onIdle();
  }

  /**
   * @private
   * @param {State} state
   * @param {State | null} before
   */
  showState(state, before) {
    for (const left of all("#pieces-left")) setText(left, (state.piece_limit ?? 0) - state.placed);
    this.clock.follow(state, this.session.phase === "playing");
    show("player", state.player ?? "");
    const score = boosted(state.score, state.boost);
    show("total", grouped((state.banked ?? 0) + score));
    show("score", grouped(score), one("[data-panel=over]"));
    if (state.bar) showBar(state.bar);
    else showChase(state.phase === "over" ? null : (state.chase ?? null));
    if (before?.bar && state.bar && !isFull(before.bar) && isFull(state.bar)) {
      this.board.callOut(gettext("You made it!"));
      announce(gettext("You made it!"));
    }
    const [was, is] = [before?.chase?.gap ?? 1, state.chase?.gap ?? 0];
    // In a crowd the lead changes with every drop.
    if (was <= 0 && is > 0 && !this.isInCompany) {
      this.board.callOut(gettext("In the lead!"));
      announce(gettext("In the lead!"));
    }
    if (state.phase === "over" && before?.phase !== "over") {
      const words = gettext("Turn over. %(player)s scored %(score)s.");
      if (!state.warm_up) announce(interpolate(words, { ...state, score }, true));
      this.resultTimer = setTimeout(() => {
        this.resultTimer = 0;
        this.onIdle();
      }, RESULT_SHOWN_MS);
    }
  }

  /** @private */
  sayReady() {
    // Someone who plays alone is never started by a press from before an outage.
    this.hasPressedReady = this.isInCompany;
    if (this.isInCompany) this.session.link.allowTimeToStore();
    this.session.resume();
  }

  /** @private */
  get isInCompany() {
    return one(".play-area").matches(".in-company");
  }

  /** @private */
  offerReady() {
    const { phase } = this.session;
    const waits = Boolean(phase) && this.waitsForOthers;
    this.ready.disabled = isGuarded() || !phase;
    this.ready.hidden = waits;
    one("#said-ready").hidden = !waits;
  }
}
