/** @import { RemoteSession } from "../play/session.js" */

import { all, one, show } from "../browser/dom.js";
import { explainChosenSpeed } from "../setup/speed-summary.js";
import { ask } from "../play/panels.js";

/** @typedef {{speed: string, steady: boolean}} Speed */

/** The speeds in a solo page's settings. A choice stands only once the server has acted on it. */
export class SpeedChoice {
  /**
   * @param {RemoteSession} session
   * @param {Record<string, string>} labels
   */
  constructor(session, labels) {
    this.session = session;
    this.labels = labels;
    this.inputs = /** @type {HTMLInputElement[]} */ (all("#speed input"));
    /** @type {Speed | null} Asked of the server, and not yet answered. */
    this.wanted = null;
    this.unanswered = 0;
    this.resumeOnClose = false;

    one("#speed").addEventListener("change", (event) => this.choose(event));
    one("#settings").addEventListener("close", () => {
      if (this.resumeOnClose) session.resume();
      this.resumeOnClose = false;
    });
  }

  /** @param {State | null} before */
  update(before) {
    const { state, phase } = this.session;
    if (this.wanted && !phase) this.fail(this.wanted);
    if (!state || state.session === before?.session) return;
    // Each request starts a session, and only the last of them has what the switches show.
    if (--this.unanswered > 0) return;
    // A request that seemed lost may have got through after all.
    one("#speed-failed").hidden = true;
    this.resumeOnClose = Boolean(this.wanted && document.querySelector("#settings[open]"));
    this.showInForce();
  }

  /**
   * @private
   * @param {Event} event
   */
  async choose({ target }) {
    explainChosenSpeed(one("#speed"));
    const chosen = this.inputs.filter((input) => input.checked);
    const wanted = {
      speed: chosen[0]?.value,
      steady: chosen.some(({ name }) => name === "steady"),
    };
    one("#speed-failed").hidden = true;
    if (this.session.phase && this.session.isBeingPlayed && !this.wanted) {
      const question = gettext("Start a new round on %(speed)s?");
      one("#confirm-speed-title").textContent = interpolate(question, this.words(wanted), true);
      if (!(await ask("#confirm-speed"))) {
        this.showInForce();
        const { name } = /** @type {HTMLInputElement} */ (target);
        return one(name === "speed" ? "#speed :checked" : "#speed [name=steady]").focus();
      }
    }
    if (!this.session.phase) return this.fail(wanted);
    this.wanted = wanted;
    this.unanswered++;
    one("#speed").setAttribute("aria-busy", "true");
    this.session.startNew(wanted);
  }

  /**
   * @private
   * @param {Speed} wanted
   */
  fail(wanted) {
    const words = gettext("The speed did not change to %(speed)s: the connection was lost.");
    one("#speed-failed").textContent = interpolate(words, this.words(wanted), true);
    one("#speed-failed").hidden = false;
    this.showInForce();
  }

  /** @private */
  showInForce() {
    const { state } = this.session;
    this.wanted = null;
    this.unanswered = 0;
    one("#speed").removeAttribute("aria-busy");
    for (const input of this.inputs) {
      input.checked =
        input.name === "steady" ? Boolean(state?.steady) : input.value === state?.speed;
    }
    explainChosenSpeed(one("#speed"));
    if (state) show("speed", this.words(state).speed);
  }

  /**
   * @private
   * @param {Speed} speed
   */
  words({ speed, steady }) {
    const words = steady ? gettext("%(speed)s, steady") : "%(speed)s";
    return { speed: interpolate(words, { speed: this.labels[speed] ?? "" }, true) };
  }
}
