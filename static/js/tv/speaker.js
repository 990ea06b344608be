import { setText } from "../dom.js";
import { playNotes, wakeAudio } from "../sound.js";

/** Each sound as its notes, in hertz. */
const TUNES = {
  countdown: [440],
  go: [880],
  lock: [110],
  clear: [523, 659],
  quad: [523, 659, 784, 1047],
  overtake: [587, 740, 880],
  record: [784, 988, 1175, 1568, 1175, 1568],
  welcome: [523, 659, 784],
  leader: [523, 659, 784, 1047, 1319],
  pieces: [988, 988],
  seconds: [988, 988, 988],
  danger: [233, 220, 233],
  call: [659, 880, 659, 880],
  finish: [784, 659],
  result: [784, 659, 784],
  place: [392, 523],
  winner: [523, 523, 523, 659, 784, 659, 784, 1047, 1047],
};

/** The screen's sound. Any tap or key lets it begin, as browsers require; its button mutes it. */
export class Speaker {
  /** @param {HTMLElement} button */
  constructor(button) {
    this.button = button;
    /** @type {"asleep" | "on" | "muted"} */
    this.mode = "asleep";
    button.onclick = () => this.turn(this.mode === "on" ? "muted" : "on");
    for (const type of ["click", "keydown"]) {
      addEventListener(type, ({ target }) => {
        if (this.mode === "asleep" && target !== button) this.turn("on");
      });
    }
  }

  /** @param {keyof typeof TUNES} name */
  play(name) {
    if (this.mode !== "on") return;
    playNotes(TUNES[name], { seconds: 0.11, volume: name === "lock" ? 0.08 : 0.2 });
  }

  /**
   * @private
   * @param {"on" | "muted"} mode
   */
  turn(mode) {
    this.mode = mode;
    if (mode === "on") wakeAudio();
    setText(this.button, mode === "on" ? gettext("Mute") : gettext("Turn sound on"));
  }
}
