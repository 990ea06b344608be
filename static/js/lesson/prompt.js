import { all, one, setText } from "../browser/dom.js";
import { stored } from "../browser/storage.js";
import { keysOf, labelOf } from "../controls/bindings.js";

/**
 * @typedef {object} Cue
 * @property {string} words
 * @property {Action[]} lit The buttons to light up. The first is pointed at.
 * @property {boolean} [mayUseWell] Whether a gesture may be shown there.
 */

/** A few words beside the well, and a hand or a key on the button that they are about. */
export class Prompt {
  /**
   * @param {PlayPage} page
   * @param {AbortSignal} [signal]
   */
  constructor(page, signal) {
    this.page = page;
    this.area = one(".play-area");
    this.words = one("#prompt");
    this.pointer = one(".pointer");
    this.shown = "";
    /** @type {"keys" | "buttons" | "gestures"} What the player used last, or is likely to. */
    this.by = matchMedia("(any-pointer: coarse)").matches ? "buttons" : "keys";
    const options = { capture: true, signal };
    addEventListener("keydown", () => (this.by = "keys"), options);
    one(".pad").addEventListener("pointerdown", () => (this.by = "buttons"), options);
    if (!page.gestures) return;
    one("#well").addEventListener("pointerdown", () => (this.by = "gestures"), options);
  }

  /** @param {Cue | null} cue */
  show(cue) {
    const { area, pointer, by } = this;
    const summary = cue ? `${cue.words} ${cue.lit} ${by}` : "";
    if (summary === this.shown) return;
    this.shown = summary;
    const lit = cue?.lit ?? [];
    setText(this.words, cue?.words ?? "");
    area.classList.toggle("prompting", Boolean(cue));
    const buttons = lit.flatMap((action) => all(`.pad [data-action="${action}"]`, area));
    for (const button of all(".pad button", area)) {
      button.classList.toggle("lit", buttons.includes(button));
    }
    pointer.hidden = !buttons.length;
    if (pointer.hidden) return;
    const key = by === "keys" && keysOf(this.page)[lit[0]].find(Boolean);
    setText(one("kbd", pointer), key ? labelOf(key, stored("localStorage", "layout") ?? {}) : "");
    pointer.dataset.does = lit[0];
    (by === "gestures" && cue?.mayUseWell ? one(".well", area) : buttons[0]).append(pointer);
  }
}
