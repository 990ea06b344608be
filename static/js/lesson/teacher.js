/** @import { Cue } from "./prompt.js" */
/** @import { Step } from "./steps.js" */

import { COLUMNS, ROWS, cellsOf } from "../board/draw.js";
import { all, one } from "../browser/dom.js";
import { store, stored } from "../browser/storage.js";
import { Guide, rowToFill } from "./guide.js";
import { Lesson } from "./steps.js";

// Some steps begin and end with time alone.
const LOOK_AGAIN_MS = 200;

/** @type {() => Record<Step, string>} */
const words = () => ({
  move: gettext("Move the piece sideways."),
  turn: gettext("Now turn it."),
  look: gettext("The outline shows where it will land."),
  drop: gettext("Drop it there. That scores points."),
  row: gettext("Fill a row. Steer to the gold marks."),
  praise: gettext("A full row! Now carry on by yourself."),
});

/** Makes the next lesson begin at its first step. */
export const forgetLesson = () => store("sessionStorage", "lesson", []);

/** Turns the lesson's steps into prompts, and marks in the well what they are about. */
export class Teacher {
  /**
   * @param {PlayPage} page
   * @param {() => void} onTime
   * @param {AbortSignal} [signal]
   */
  constructor(page, onTime, signal) {
    this.page = page;
    /** @type {Lesson | null} */
    this.lesson = null;
    this.wasAskedFor = page.lesson === "asked";
    /** @type {Step[]} The steps done, kept through reloads and rounds if it was asked for. */
    this.done = (this.wasAskedFor && stored("sessionStorage", "lesson")) || [];
    this.guide = new Guide(page.geometry);
    this.marks = one(".marks");
    this.marked = "";
    // A warm-up has no such button: its player can end the turn.
    this.endButtons = all("#end-lesson");
    for (const button of this.endButtons) {
      button.onclick = () => {
        this.lesson?.end();
        onTime();
      };
    }
    this.timer = setInterval(onTime, LOOK_AGAIN_MS);
    signal?.addEventListener("abort", () => clearInterval(this.timer));
  }

  get isTeaching() {
    return Boolean(this.lesson?.hasBegun && !this.lesson.isOver);
  }

  beginRound() {
    if (this.wasAskedFor) this.lesson = null;
    else this.lesson?.end();
  }

  /**
   * @param {State | null} view Null outside play.
   * @param {Action} [action]
   * @returns {Cue | null}
   */
  follow(view, action) {
    if (view) this.lesson ??= new Lesson(view, this.wasAskedFor, this.done);
    else this.lesson?.pause();
    const step = view && this.lesson?.follow(view, action, performance.now());
    if (this.lesson && this.wasAskedFor) this.remember(this.lesson);
    if (this.lesson?.isOver) clearInterval(this.timer);
    for (const button of this.endButtons) button.hidden = !step;
    if (!step || !view?.active) return this.mark("");

    const { geometry } = this.page;
    const cue = { words: words()[step], mayUseWell: true };
    if (step === "row") {
      const { actions, landing } = this.guide.routeFrom(view);
      this.mark(step, cellsOf(geometry, landing), rowToFill(view.board).y);
      return { ...cue, lit: [actions[0]] };
    }
    const ghost = cellsOf(geometry, { ...view.active, y: view.ghost ?? 0 });
    this.mark(step, step === "look" ? ghost : []);
    /** @type {Partial<Record<Step, Action[]>>} */
    const lit = { move: ["left", "right"], turn: ["rotate_cw"], drop: ["hard_drop"] };
    return { ...cue, lit: lit[step] ?? [] };
  }

  /**
   * @private
   * @param {Lesson} lesson
   */
  remember({ done, isOver }) {
    if (done.size === this.done.length) return;
    store("sessionStorage", "lesson", (this.done = [...done]));
    if (!isOver) return;
    const address = new URL(location.href);
    address.searchParams.delete("lesson");
    history.replaceState(history.state, "", address);
  }

  /**
   * @private
   * @param {Step | ""} step
   * @param {Offset[]} [cells]
   * @param {number} [row]
   */
  mark(step, cells = [], row) {
    const summary = `${step} ${cells} ${row}`;
    if (summary === this.marked) return null;
    this.marked = summary;
    this.marks.dataset.step = step;
    this.marks.replaceChildren(...cells.map(([x, y]) => box("cell", x, y)));
    if (row !== undefined) this.marks.prepend(box("band", 0, row));
    if (step !== "look") return null;
    const [xs, ys] = [cells.map(([x]) => x), cells.map(([, y]) => y)];
    this.marks.append(box("arrow", (Math.min(...xs) + Math.max(...xs)) / 2, Math.min(...ys) - 2));
    return null;
  }
}

/** @type {(kind: string, x: number, y: number) => HTMLElement} */
function box(kind, x, y) {
  const element = Object.assign(document.createElement("span"), { className: kind });
  element.style.left = `${(100 * x) / COLUMNS}%`;
  element.style.top = `${(100 * y) / ROWS}%`;
  return element;
}
