import { setText } from "../browser/dom.js";
import { Band, TICK_MS } from "../music/band.js";
import { wakeAudio } from "../music/tones.js";
import { frame } from "./frame.js";

/** @import { Fanfare, Mood } from "../music/pieces.js" */

// Audio takes a while to wake. A browser that refuses holds on to every request, so asking ends.
const WAKING_TICKS = 25;

/** Each effect as its notes, in hertz. */
export const TUNES = {
  countdown: [440],
  go: [880],
  lock: [110],
  clear: [523, 659],
  quad: [523, 659, 784, 1047],
  overtake: [587, 740, 880],
  record: [784, 988, 1175, 1568, 1175, 1568],
  bar: [523, 659, 784, 1047, 784, 1047, 1319, 1568],
  welcome: [523, 659, 784],
  leader: [523, 659, 784, 1047, 1319],
  pieces: [988, 988],
  seconds: [988, 988, 988],
  danger: [233, 220, 233],
  call: [659, 880, 659, 880],
  finish: [784, 659],
  result: [784, 659, 784],
  place: [392, 523],
};

/** The screen's sound. Any tap or key lets it begin, as browsers require; its button mutes it. */
export class Speaker {
  /** @param {HTMLElement} button */
  constructor(button) {
    this.button = button;
    /** @type {"asleep" | "on" | "muted"} */
    this.mode = "asleep";
    /** @type {Mood | null} */
    this.mood = null;
    this.isCalm = false;
    /** @type {Band | null} There is none until audio has woken. */
    this.band = null;
    this.ticking = this.wakingTicks = 0;
    button.onclick = () => this.turn(this.mode === "on" ? "muted" : "on");
    /** @param {Event} event Also when it is on, since a browser may have put audio back to sleep. */
    const wake = ({ target }) => this.mode !== "muted" && target !== button && this.turn("on");
    // In the host's page, the taps and keys land around the frame.
    for (const each of frame ? [window, parent] : [window]) {
      for (const type of ["click", "keydown"]) {
        each.addEventListener(type, wake);
        if (frame) addEventListener("pagehide", () => each.removeEventListener(type, wake));
      }
    }
  }

  /**
   * Sets the music for what is on show. It may be called on every frame.
   * @param {Mood | null} mood
   * @param {string} [look] Any but "calm" is bright.
   */
  accompany(mood, look) {
    const isCalm = look === "calm";
    if (mood === this.mood && isCalm === this.isCalm) return;
    this.mood = mood;
    this.isCalm = isCalm;
    if (this.mode === "on") this.tick();
  }

  /** @param {keyof typeof TUNES | Fanfare} name */
  play(name) {
    const band = this.mode === "on" && this.readyBand(true);
    if (!band) return;
    if (name === "winner" || name === "champion") band.fanfare(name);
    else band.effect(TUNES[name], name === "lock" ? 0.08 : 0.2);
  }

  /** @param {"on" | "muted"} mode */
  turn(mode) {
    this.mode = mode;
    clearInterval(this.ticking);
    if (mode === "on") {
      this.wakingTicks = WAKING_TICKS;
      this.ticking = setInterval(() => this.tick(), TICK_MS);
      this.tick();
    } else if (this.band) {
      this.band.hush();
    }
    setText(this.button, mode === "on" ? gettext("Mute") : gettext("Turn sound on"));
  }

  /** @private */
  tick() {
    const band = this.readyBand(this.wakingTicks-- > 0);
    if (band) band.tick();
  }

  /**
   * The band, set to the current mood. Null while audio is asleep, so that notes cannot pile up.
   * @private
   * @param {boolean} mayWake
   */
  readyBand(mayWake) {
    const context = mayWake && wakeAudio();
    if (context && !this.band) this.band = new Band(context);
    if (!this.band) return null;
    this.band.accompany(this.mood, this.isCalm ? "calm" : "bright");
    return this.band.context.state === "running" ? this.band : null;
  }
}
