// Auto-repeat is done here and sent as separate inputs, so that a key-up which reaches the
// server late can never turn a tap into a slide.

const PRESETS = {
  key: { repeat_delay: 170, repeat_interval: 50, soft_drop_interval: 45 },
  touch: { repeat_delay: 200, repeat_interval: 70, soft_drop_interval: 45 },
  gentle: { repeat_delay: 300, repeat_interval: 120, soft_drop_interval: 45 },
};

/** @type {(preferences: Preferences, byKey: boolean) => Timings} */
export function timingsOf(preferences, byKey) {
  const preset = preferences.gentle ? PRESETS.gentle : byKey ? PRESETS.key : PRESETS.touch;
  return {
    repeat_delay: preferences.repeat_delay ?? preset.repeat_delay,
    repeat_interval: preferences.repeat_interval ?? preset.repeat_interval,
    soft_drop_interval: preferences.soft_drop_interval ?? preset.soft_drop_interval,
  };
}

/** @typedef {{id: string, action: Action, delay: number, interval: number}} Press */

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
    this.repeatAfter(press.delay);
  }

  /** @param {(press: Press) => boolean} released */
  remove(released) {
    const newest = this.held.at(-1);
    this.held = this.held.filter((press) => !released(press));
    if (newest && released(newest)) this.repeatAfter(newest.delay);
  }

  /** @param {number} wait */
  repeatAfter(wait) {
    clearTimeout(this.timer);
    const press = this.held.at(-1);
    if (!press) return;
    this.timer = setTimeout(() => {
      this.repeatAfter(press.interval);
      this.act(press.action);
    }, wait);
  }
}

/** Turns keys, buttons and fingers going down and up into actions. */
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
    /** @type {Map<string, () => void>} Moves pressed before play began, and still held. */
    this.early = new Map();
  }

  /**
   * @param {string} id Tells this key or finger from the others.
   * @param {Action} action
   * @param {"key" | "touch"} source A gamepad counts as keys.
   */
  down(id, action, source) {
    this.up(id);
    const isMove = action === "left" || action === "right";
    if (!this.act(action)) {
      if (isMove) this.early.set(id, () => this.down(id, action, source));
      return;
    }
    const timings = timingsOf(this.preferences, source === "key");
    const press = { id, action, delay: timings.repeat_delay, interval: timings.repeat_interval };
    if (isMove) this.sideways.add(press);
    if (action === "soft_drop")
      this.downward.add({ ...press, interval: timings.soft_drop_interval });
  }

  /** Applies the moves that are already held. Call when play begins. */
  begin() {
    for (const pressAgain of [...this.early.values()]) pressAgain();
  }

  /** Call when play stops. */
  stopRepeating() {
    for (const axis of [this.sideways, this.downward]) axis.remove(() => true);
  }

  /** @param {string} [id] Without one, everything is let go. */
  up(id) {
    if (id === undefined) {
      this.early.clear();
      return this.stopRepeating();
    }
    this.early.delete(id);
    for (const axis of [this.sideways, this.downward]) axis.remove((press) => press.id === id);
  }
}
