// Auto-repeat is done here and sent as separate inputs, so that a key-up which reaches the
// server late can never turn a tap into a slide.

const TIMINGS = {
  key: { delay: 170, interval: 50 },
  touch: { delay: 200, interval: 70 },
  gentle: { delay: 300, interval: 120 },
};
const SOFT_DROP_MS = 45;

/** @typedef {{id: string, action: Action, timing: {delay: number, interval: number}}} Press */

/** Presses that compete: the newest repeats, and the one before resumes when it is let go. */
class Axis {
  /** @param {(action: Action) => void} act */
  constructor(act) {
    this.act = act;
    /** @type {Press[]} */
    this.held = [];
    this.timer = 0;
  }

  /** @param {Press} press */
  add(press) {
    this.held.push(press);
    this.repeatAfter(press.timing.delay);
  }

  /** @param {(press: Press) => boolean} released */
  remove(released) {
    const newest = this.held.at(-1);
    this.held = this.held.filter((press) => !released(press));
    if (newest && released(newest)) this.repeatAfter(newest.timing.delay);
  }

  /** @param {number} wait */
  repeatAfter(wait) {
    clearTimeout(this.timer);
    const press = this.held.at(-1);
    if (!press) return;
    this.timer = setTimeout(() => {
      this.repeatAfter(press.action === "soft_drop" ? SOFT_DROP_MS : press.timing.interval);
      this.act(press.action);
    }, wait);
  }
}

/** Turns keys and fingers going down and up into actions. */
export class Presses {
  /**
   * @param {(action: Action) => boolean} act
   * @param {Preferences} preferences
   */
  constructor(act, preferences) {
    this.act = act;
    this.preferences = preferences;
    this.sideways = new Axis(act);
    this.downward = new Axis(act);
  }

  /**
   * @param {string} id Tells this key or finger from the others.
   * @param {Action} action
   * @param {"key" | "touch"} source
   */
  down(id, action, source) {
    this.up(id);
    if (!this.act(action)) return;
    const press = { id, action, timing: TIMINGS[this.preferences.gentle ? "gentle" : source] };
    if (action === "left" || action === "right") this.sideways.add(press);
    if (action === "soft_drop") this.downward.add(press);
  }

  /** @param {string} [id] Without one, everything is let go. */
  up(id) {
    for (const axis of [this.sideways, this.downward]) {
      axis.remove((press) => id === undefined || press.id === id);
    }
  }
}
