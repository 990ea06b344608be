import { all, one } from "../browser/dom.js";

const COMPOSING = 229;

/**
 * A key for comparing names. It is close to the server's rule, which decides.
 * @param {string} name
 */
export const keyOf = (name) => name.normalize().replace(/\s/g, "").toLowerCase();

/** The boxes for names. It fires `input` however they change. */
export class PlayerList {
  /** @param {HTMLElement} list */
  constructor(list) {
    this.list = list;
    list.addEventListener("input", () => this.keepOneBoxFree());
    list.addEventListener("keydown", (event) => this.goOnAfterEnter(event));
    this.keepOneBoxFree();
  }

  get boxes() {
    return /** @type {HTMLInputElement[]} */ (all("input", this.list));
  }

  /** The text of each box, the empty ones too. */
  get values() {
    return this.boxes.map((box) => box.value);
  }

  get names() {
    return this.values.map((value) => value.trim()).filter(Boolean);
  }

  /** @param {string[]} values */
  fill(values) {
    while (this.boxes.length < values.length) this.addBox();
    this.boxes.forEach((box, place) => (box.value = values[place] ?? ""));
    this.list.dispatchEvent(new Event("input", { bubbles: true }));
  }

  shuffle() {
    const left = this.names;
    const draw = () => left.splice(Math.floor(Math.random() * left.length), 1)[0];
    this.fill(Array.from({ length: left.length }, draw));
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  move(from, to) {
    const { values } = this;
    values.splice(to, 0, ...values.splice(from, 1));
    this.fill(values);
  }

  /** @param {Event} event */
  placeOf({ target }) {
    return all("li", this.list).findIndex((row) => row.contains(/** @type {Node} */ (target)));
  }

  /** @private */
  keepOneBoxFree() {
    if (this.values.at(-1)) this.addBox();
  }

  /** @private */
  addBox() {
    const row = /** @type {HTMLElement} */ (one("li", this.list).cloneNode(true));
    const box = /** @type {HTMLInputElement} */ (one("input", this.list.appendChild(row)));
    const number = this.boxes.length;
    box.value = "";
    box.setAttribute("aria-label", interpolate(gettext("Player %(number)s"), { number }, true));
  }

  /**
   * @private
   * @param {KeyboardEvent} event
   */
  goOnAfterEnter(event) {
    const box = event.target;
    // This Enter only confirms what an input method has composed. Safari marks it by its code alone.
    if (event.isComposing || event.keyCode === COMPOSING) return;
    // Enter on an empty box is left to send the form.
    if (event.key !== "Enter" || !(box instanceof HTMLInputElement) || !box.value) return;
    event.preventDefault();
    this.boxes[this.placeOf(event) + 1].focus();
  }
}
