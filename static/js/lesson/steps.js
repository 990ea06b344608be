// Which step of the lesson is due. Nothing here draws, and the time is passed in.

// Someone who knows the game has pressed something by then.
const PATIENCE_MS = 2500;
const PATIENCE_PIECES = 2;
const LOOK_MS = 2200;
const PRAISE_MS = 3000;

/** @typedef {"move" | "turn" | "look" | "drop" | "row" | "praise"} Step */

/** @type {Step[]} */
const STEPS = ["move", "turn", "look", "drop", "row", "praise"];
/** @type {Partial<Record<Action, Step>>} */
const DONE_BY = {
  left: "move",
  right: "move",
  rotate_cw: "turn",
  rotate_ccw: "turn",
  hard_drop: "drop",
};
/** @type {Partial<Record<Step, number>>} These ask for nothing, and pass with time. */
const LASTS = { look: LOOK_MS, praise: PRAISE_MS };

export class Lesson {
  /**
   * @param {Frame} first
   * @param {boolean} wasAskedFor If not, it begins only for someone who seems to need it.
   * @param {Step[]} [done] The steps done in earlier rounds.
   */
  constructor(first, wasAskedFor, done = []) {
    this.first = first;
    this.hasBegun = wasAskedFor;
    /** @type {Set<Step>} The steps done: all, for someone back at a warm-up that has a row. */
    this.done = new Set(first.lines && !wasAskedFor ? STEPS : done);
    /** @type {Step | null} */
    this.step = null;
    /** @type {number | null} When the last input came, or the step began. Null outside play. */
    this.since = null;
    this.hurries = false;
  }

  get isOver() {
    return this.done.size === STEPS.length;
  }

  end() {
    for (const step of STEPS) this.done.add(step);
  }

  pause() {
    this.since = null;
  }

  /**
   * @param {Frame} frame
   * @param {Action | undefined} action If one has just been sent.
   * @param {number} now
   * @returns {Step | null}
   */
  follow(frame, action, now) {
    const { done } = this;
    const proved = action && DONE_BY[action];
    if (proved) done.add(proved);
    if (action === "hard_drop" && this.step === "look") done.add("look");
    if (frame.lines > this.first.lines) done.add("row");
    if (this.since === null || (action && !this.hasBegun)) this.since = now;
    if (!this.hasBegun) this.watch(frame, action, now - this.since);
    if (!this.hasBegun) return null;

    if (this.step && now - this.since >= (LASTS[this.step] ?? Infinity)) done.add(this.step);
    // Turning the square would show nothing, so that step waits for the next piece.
    const skipsTurn = frame.active?.shape === "O" && !done.has("turn");
    const due = STEPS.filter((step) => !done.has(step) && !(skipsTurn && step === "turn"));
    const step = due[0] === "praise" && skipsTurn ? "row" : (due[0] ?? null);
    if (step !== this.step) [this.step, this.since] = [step, now];
    return step;
  }

  /**
   * @private
   * @param {Frame} frame
   * @param {Action | undefined} action
   * @param {number} waited
   */
  watch({ placed }, action, waited) {
    const { done } = this;
    this.hurries ||= action === "soft_drop" || action === "hard_drop";
    if (done.has("move") && done.has("turn") && done.has("drop")) {
      this.end();
    } else {
      const isLost = !(done.has("move") && this.hurries);
      const isOverdue = isLost && placed - this.first.placed >= PATIENCE_PIECES;
      this.hasBegun = !this.isOver && (waited >= PATIENCE_MS || isOverdue);
    }
  }
}
