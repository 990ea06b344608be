/** @import { RemoteSession } from "./session.js" */

import { all, grouped, one, show } from "../browser/dom.js";
import { CLOSE } from "../network/link.js";
import { guardAgainstTaps, passesGuard } from "../browser/taps.js";

/** @returns {Record<string, string | undefined>} */
const explanations = () => ({
  idle: gettext("Nothing was pressed for a minute."),
  gamepad: gettext("The gamepad was disconnected."),
  silence: gettext("The connection stalled, so the game waited."),
  reconnected: gettext("The connection is back."),
  page_load: gettext("Your progress was saved."),
  time_limit: gettext("Time is up."),
  piece_limit: gettext("That was the last piece."),
  event_limit: gettext("The limit on moves was reached. The score counts."),
});

/** @type {Record<number, string | undefined>} */
const REFUSAL_PANELS = {
  [CLOSE.takenOver]: "taken",
  [CLOSE.notYours]: "not-yours",
  [CLOSE.limit]: "limit",
};

/** @param {HTMLElement} panel */
const primaryOf = (panel) => all(".primary", panel).find((each) => each.offsetParent);

/** The card over the well. At most one shows at a time. */
export class Panels {
  /**
   * @param {RemoteSession} session
   * @param {AbortSignal} [signal]
   */
  constructor(session, signal) {
    this.session = session;
    this.current = "connecting";
    this.countdownTimer = 0;

    const commands = {
      pause: () => session.pause("player"),
      resume: () => session.resume(),
      again: () => session.startNew(),
      reload: () => location.reload(),
      retry: () => session.link.open(),
    };
    for (const [name, command] of Object.entries(commands)) {
      for (const button of all(`[data-command="${name}"]`)) button.onclick = command;
    }
    for (const panel of all("[data-panel]")) {
      panel.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" || event.target !== panel) return;
        // Enter may also be bound to something, which must not happen as well.
        event.stopPropagation();
        if (!event.repeat && passesGuard()) primaryOf(panel)?.click();
      });
    }
    // The browser would put the focus back on whatever opened the dialog.
    addEventListener("close", () => this.focus(), { capture: true, signal });
    signal?.addEventListener("abort", () => clearTimeout(this.countdownTimer));
  }

  update() {
    const { state, status, running } = this.session;
    /** @type {HTMLButtonElement} */ (one("[data-command=pause]")).disabled = !running;
    show("explanation", explanations()[state?.reason ?? ""] ?? "");
    if (state && !running) show("score-so-far", grouped((state.banked ?? 0) + state.score));
    if (typeof status === "object") show("cause", status.cause);

    const name = this.wanted();
    if (name === this.current) return;
    this.current = name;
    clearTimeout(this.countdownTimer);
    if (state && name === "countdown") this.countDown(state.countdown_ms);
    for (const panel of all("[data-panel]")) panel.hidden = panel.dataset.panel !== name;
    one(".stage").dataset.covered = name;
    guardAgainstTaps();
    this.focus();
  }

  /** Puts the focus where the next key is wanted, unless a dialog or the menu has it. */
  focus() {
    if (document.querySelector("dialog[open], [aria-expanded=true]")) return;
    // The card takes it, not its button, which a leftover Space would press.
    const card = all("[data-panel][tabindex], .pass").find((each) => each.offsetParent);
    if (card && !document.querySelector("input:focus")) card.focus({ preventScroll: true });
    else if (this.session.running) /** @type {HTMLElement} */ (document.activeElement)?.blur();
  }

  /** @private */
  wanted() {
    const { state, status } = this.session;
    if (typeof status === "object") return REFUSAL_PANELS[status.code] ?? "connecting";
    if (status !== "open" || !state) return status;
    return state.reason === "saving" ? "saving" : state.phase;
  }

  /**
   * @private
   * @param {number} left
   */
  countDown(left) {
    const seconds = Math.max(1, Math.ceil(left / 1000));
    show("countdown", seconds);
    const next = (seconds - 1) * 1000;
    if (next) this.countdownTimer = setTimeout(() => this.countDown(next), left - next);
  }
}

/** @param {string} text What a screen reader should say now. */
export function announce(text) {
  if (text) one("#announcer").textContent = text;
}

/**
 * @param {string} selector A dialog with a button whose value is "yes".
 * @returns {Promise<boolean>}
 */
export function ask(selector) {
  const dialog = /** @type {HTMLDialogElement} */ (one(selector));
  dialog.showModal();
  return new Promise((resolve) => {
    // Yes is taken at once, since "close" comes later. No waits, so that the focus can be moved.
    dialog.onsubmit = ({ submitter }) => {
      if (submitter?.getAttribute("value") === "yes") resolve(true);
    };
    dialog.onclose = () => dialog.open || resolve(false);
  });
}
