/** @import { Nudge } from "./nudges.js" */
/** @import { Cue } from "./prompt.js" */
/** @import { RemoteSession } from "../play/session.js" */

import { Teacher } from "./teacher.js";
import { store, stored } from "../browser/storage.js";
import { Nudges } from "./nudges.js";
import { Prompt } from "./prompt.js";

/** @type {Record<Nudge, () => Cue>} */
const NUDGES = {
  let_fall: () => ({ words: gettext("Dropping a piece scores points."), lit: ["hard_drop"] }),
  unsteered: () => ({
    words: gettext("Steer each piece before you drop it."),
    lit: ["left", "right", "rotate_cw"],
  }),
};

/** Watches how a session is played, and shows the lesson or a nudge where one would help. */
export class Coach {
  /**
   * @param {PlayPage} page
   * @param {RemoteSession} session
   * @param {() => void} redraw
   * @param {AbortSignal} [signal]
   */
  constructor(page, session, redraw, signal) {
    this.session = session;
    this.prompt = new Prompt(page, signal);
    // A turn may be anyone's. Solo rounds are one person's, who is not to be told again and again.
    this.isSolo = "account" in page;
    this.nudges = new Nudges((this.isSolo && stored("localStorage", "nudges")) || {});
    const onTime = () => {
      this.update();
      redraw();
    };
    this.teacher = page.lesson ? new Teacher(page, onTime, signal) : null;
    /** @type {{session?: string, placed: number, input: Input | null}} */
    this.seen = { placed: 0, input: null };
  }

  get isTeaching() {
    return Boolean(this.teacher?.isTeaching);
  }

  update() {
    const { view, lastInput: input, phase } = this.session;
    const { seen } = this;
    if (!view) return;
    if (seen.session && view.session !== seen.session) {
      this.nudges = new Nudges(this.nudges.given);
      this.teacher?.beginRound();
    }
    const action = input !== seen.input ? input?.action : undefined;
    const hasLanded = view.session === seen.session && view.placed > seen.placed;
    this.seen = { session: view.session, placed: view.placed, input };

    const lesson = this.teacher?.follow(phase === "playing" ? view : null, action);
    const before = this.nudges.current;
    if (action) this.nudges.acted(action);
    if (hasLanded && !this.isTeaching) this.nudges.landed();
    const { current, given } = this.nudges;
    if (this.isSolo && current && !before) store("localStorage", "nudges", given);
    this.prompt.area.classList.toggle("teaching", Boolean(lesson));
    this.prompt.show(phase === "playing" ? (lesson ?? (current && NUDGES[current]())) : null);
  }
}
