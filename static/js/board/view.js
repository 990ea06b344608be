import { all, one, show } from "../browser/dom.js";
import { callOut, describeClear } from "./callouts.js";
import {
  ROWS,
  cellsInRows,
  cellsOf,
  changedCells,
  coverRows,
  drawMarks,
  drawPiece,
  drawPreview,
  drawStack,
  redrawCells,
} from "./draw.js";
import { Surface } from "./paint.js";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const darkScheme = matchMedia("(prefers-color-scheme: dark)");
// In the dark, how long a landing lights the stack.
const LIT_MS = 700;
// For more, it is quicker to draw the whole stack.
const MOST_REDRAWN = 32;

/** @typedef {{board: string[], rows: number[], since: number}} Clearing */

/** @type {BoardView[]} Boards to paint, one a frame: a slow television cannot manage two. */
const waiting = [];

function paintNext() {
  const [board] = waiting.splice(0, 1);
  if (waiting.length) requestAnimationFrame(paintNext);
  board.paint();
}

/** Draws frames for the play page, the television and the replay: at most once a screen frame. */
export class BoardView {
  /**
   * @param {HTMLElement} root Holds a well, and may hold a rail. Nothing outside it is touched.
   * @param {Geometry} geometry
   * @param {AbortSignal} [signal] For a board that may leave the page.
   */
  constructor(root, geometry, signal) {
    this.root = root;
    this.geometry = geometry;
    this.well = new Surface(one(".well > canvas", root));
    this.hold = surfacesIn(root, ".hold canvas");
    this.next = surfacesIn(root, ".next canvas");
    /** @type {Frame | null} */
    this.frame = null;
    this.options = { ghost: true, concealed: false, dark: false };
    this.lightTimer = this.clearTimer = 0;
    /** @type {Clearing | null} */
    this.clearing = null;
    this.hasFigures = all("[data-show=score], [data-show=level]", root).length > 0;
    /** @type {{rows: string[], covered: Offset[]} | null} The stack as drawn, and what lies over it. */
    this.drawn = null;

    const resizes = new ResizeObserver(() => this.refit());
    for (const { canvas } of this.surfaces()) resizes.observe(canvas);
    // Zooming changes the pixel density without changing any size.
    addEventListener("resize", () => this.refit(), { signal });
    darkScheme.addEventListener("change", () => this.refit(), { signal });
    if (signal) signal.addEventListener("abort", () => resizes.disconnect());
  }

  /**
   * @param {Frame | null} frame
   * @param {{ghost?: boolean, concealed?: boolean, dark?: boolean}} [options]
   */
  show(frame, { ghost = true, concealed = false, dark = false } = {}) {
    const before = this.frame;
    if (!frame || !before || frame.placed !== before.placed) {
      this.clearing = frame && before && clearingBetween(before, frame);
    }
    if (dark && frame && before && frame.placed !== before.placed) this.flash();
    if (frame && (!before || frame.challenge !== before.challenge)) this.dress(frame.challenge);
    this.frame = frame;
    this.options = { ghost, concealed, dark };
    this.schedule();
  }

  /**
   * Shows a few words over the well, briefly.
   * @param {string} headline
   * @param {string[]} [notes]
   */
  callOut(headline, notes = []) {
    callOut(one(".callouts", this.root), headline, notes);
  }

  /**
   * Shows what a clear was worth.
   * @param {Frame} before
   * @param {Frame} after
   * @returns {string} The same for a screen reader; empty if nothing was cleared.
   */
  callOutClear(before, after) {
    const clear = describeClear(before, after, this.geometry);
    if (clear) this.callOut(clear.headline, clear.notes);
    return clear ? clear.spoken : "";
  }

  refit() {
    for (const surface of this.surfaces()) surface.refit();
    this.drawn = null;
    this.paint();
  }

  /** @param {string} [challenge] The challenge whose colours the well takes. */
  dress(challenge) {
    const { dataset } = one(".well", this.root);
    if (dataset.challenge === challenge) return;
    if (challenge) dataset.challenge = challenge;
    else delete dataset.challenge;
    this.well.refit();
    this.drawn = null;
  }

  /** @private */
  flash() {
    clearTimeout(this.lightTimer);
    this.lightTimer = setTimeout(() => {
      this.lightTimer = 0;
      this.schedule();
    }, LIT_MS);
  }

  /** @private */
  surfaces() {
    return [this.well, ...this.hold, ...this.next];
  }

  /** @private */
  schedule() {
    if (waiting.includes(this)) return;
    if (waiting.push(this) === 1) requestAnimationFrame(paintNext);
  }

  paint() {
    const { well, geometry } = this;
    const frame = this.options.concealed ? null : this.frame;
    const active = frame && frame.active;
    const clearing = frame && this.clearingNow();
    const isUnlit = this.options.dark && !this.lightTimer;
    const covered = active ? cellsOf(geometry, active) : [];
    if (clearing) {
      covered.push(...this.paintClearing(clearing));
    } else {
      const [rows, marks] = [frame && !isUnlit ? frame.board : [], (frame && frame.marks) || []];
      this.paintStack(rows);
      drawMarks(well, rows, marks);
      covered.push(...marks);
      if (active && frame.ghost !== null && this.options.ghost && !isUnlit) {
        const ghost = { ...active, y: frame.ghost };
        drawPiece(well, geometry, ghost, true);
        covered.push(...cellsOf(geometry, ghost));
      }
    }
    if (this.drawn) this.drawn.covered = covered;
    if (active) drawPiece(well, geometry, active);
    for (const box of this.hold) {
      drawPreview(box, geometry, frame && frame.hold);
      box.canvas.classList.toggle("spent", Boolean(frame && !frame.can_hold));
    }
    this.next.forEach((box, place) => drawPreview(box, geometry, frame && frame.next[place]));

    if (this.frame && this.hasFigures) {
      const { score, lines, level } = this.frame;
      for (const [name, value] of Object.entries({ score, lines, level }))
        show(name, value, this.root);
    }
    // A canvas is opaque to tests and bots, so it also says what it shows.
    well.canvas.dataset.shows = frame
      ? JSON.stringify({ active, ghost: frame.ghost, placed: frame.placed })
      : "";
  }

  /**
   * Brings the stack up to date, and erases whatever lay over it.
   * @private
   * @type {(rows: string[], opacity?: (row: number) => number) => void}
   */
  paintStack(rows, opacity = () => 1) {
    const { well, drawn } = this;
    const stale = drawn && [...drawn.covered, ...changedCells(drawn.rows, rows)];
    if (stale && stale.length <= MOST_REDRAWN) redrawCells(well, rows, stale, opacity);
    else drawStack(well, rows, opacity);
    this.drawn = { rows, covered: [] };
  }

  /**
   * @private
   * @returns {Clearing | null} The rows that are still on their way out, if any.
   */
  clearingNow() {
    if (this.clearing && performance.now() - this.clearing.since >= this.geometry.clearTime)
      this.clearing = null;
    return this.clearing;
  }

  /**
   * Flashes or fades the rows, and has the well painted again when they next change.
   * @private
   * @type {(clearing: Clearing) => Offset[]} Gives their cells.
   */
  paintClearing({ board, rows, since }) {
    const { clearTime } = this.geometry;
    const left = Math.max(0, since + clearTime - performance.now());
    const flash = !reducedMotion.matches && this.well.css("clear-flash");
    this.paintStack(board, (y) => (rows.includes(y) ? left / clearTime : 1));
    clearTimeout(this.clearTimer);
    if (flash) {
      coverRows(this.well, rows, flash);
      this.clearTimer = setTimeout(() => this.schedule(), left);
    } else this.schedule();
    return cellsInRows(rows);
  }
}

/** @type {(root: HTMLElement, selector: string) => Surface[]} */
function surfacesIn(root, selector) {
  return all(selector, root).map(
    (canvas) => new Surface(/** @type {HTMLCanvasElement} */ (canvas)),
  );
}

/**
 * The board just before a clear, with the filled rows still in it. Null if there was none.
 * @param {Frame} before
 * @param {Frame} after
 */
function clearingBetween(before, after) {
  const rows = after.cleared.filter((row) => row >= 0);
  if (after.placed !== before.placed + 1 || !rows.length || !before.active) return null;
  if (after.wells !== before.wells) return null;
  const { shape } = before.active;
  const kept = after.board.slice(rows.length);
  const board = Array.from({ length: ROWS }, (_, y) =>
    rows.includes(y) ? before.board[y].replace(/\./g, shape) : kept.shift() || "",
  );
  return { board, rows, since: performance.now() };
}
