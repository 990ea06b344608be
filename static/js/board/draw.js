/** @import { Surface } from "./paint.js" */

export const COLUMNS = 10;
export const ROWS = 20;

/**
 * @param {Geometry} geometry
 * @param {Piece} piece
 * @returns {Offset[]}
 */
export function cellsOf(geometry, { shape, x, y, turn }) {
  return geometry.cells[shape][turn].map(([dx, dy]) => [x + dx, y + dy]);
}

/**
 * @param {Surface} well
 * @param {string[]} rows
 * @param {(row: number) => number} [opacity]
 */
export function drawStack(well, rows, opacity = () => 1) {
  const { pen, canvas } = well;
  const size = canvas.width / COLUMNS;
  well.clear();
  pen.fillStyle = well.css("well-grid");
  for (let x = 1; x < COLUMNS; x++) pen.fillRect(Math.round(x * size), 0, 1, canvas.height);
  for (let y = 1; y < ROWS; y++) pen.fillRect(0, Math.round(y * size), canvas.width, 1);
  rows.forEach((row, y) => {
    pen.globalAlpha = opacity(y);
    Array.from(row).forEach((cell, x) => {
      if (cell !== ".") well.cell(/** @type {Shape} */ (cell), x * size, y * size, size);
    });
  });
  pen.globalAlpha = 1;
}

/**
 * Draws the cells that a challenge wants covered, where nothing covers them yet.
 * @type {(well: Surface, rows: string[], marks: Offset[]) => void}
 */
export function drawMarks({ pen, canvas }, rows, marks) {
  const size = canvas.width / COLUMNS;
  for (const [x, y] of marks) {
    if (rows[y][x] !== ".") continue;
    pen.fillStyle = "rgba(255, 210, 63, 0.22)";
    pen.fillRect(...boxOf(size, [x, y]));
    pen.fillStyle = "#ffd23f";
    pen.beginPath();
    pen.arc((x + 0.5) * size, (y + 0.5) * size, size / 7, 0, 2 * Math.PI);
    pen.fill();
  }
}

/** @type {(rows: number[]) => Offset[]} */
export const cellsInRows = (rows) =>
  Array.from({ length: rows.length * COLUMNS }, (_, n) => [
    n % COLUMNS,
    rows[Math.floor(n / COLUMNS)],
  ]);

/** @type {(size: number, cell: Offset) => [number, number, number, number]} In whole pixels. */
function boxOf(size, [x, y]) {
  const [left, top, right, bottom] = [x, y, x + 1, y + 1].map((at) => Math.round(at * size));
  return [left, top, right - left, bottom - top];
}

/** @type {(rows: string[], cell: Offset) => string} */
const shapeAt = (rows, [x, y]) => (rows[y] ? rows[y][x] : ".");

/** @type {(before: string[], after: string[]) => Offset[]} */
export function changedCells(before, after) {
  const rows = Array.from({ length: ROWS }, (_, y) => y).filter((y) => before[y] !== after[y]);
  return cellsInRows(rows).filter((cell) => shapeAt(before, cell) !== shapeAt(after, cell));
}

/**
 * Draws a few cells of the stack afresh, which costs far less than all of it.
 * @type {(well: Surface, rows: string[], cells: Offset[], opacity: (row: number) => number) => void}
 */
export function redrawCells(well, rows, cells, opacity) {
  const { pen, canvas } = well;
  const size = canvas.width / COLUMNS;
  pen.fillStyle = well.css("well-grid");
  for (const [x, y] of cells) {
    const [left, top, width, height] = boxOf(size, [x, y]);
    pen.clearRect(left, top, width, height);
    if (x) pen.fillRect(left, top, 1, height);
    if (y) pen.fillRect(left, top, width, 1);
    const shape = shapeAt(rows, [x, y]);
    if (shape === ".") continue;
    pen.globalAlpha = opacity(y);
    well.cell(/** @type {Shape} */ (shape), left, top, size);
    pen.globalAlpha = 1;
  }
}

/**
 * @param {Surface} well
 * @param {Geometry} geometry
 * @param {Piece} piece
 * @param {boolean} [outline]
 */
export function drawPiece(well, geometry, piece, outline) {
  const size = well.canvas.width / COLUMNS;
  for (const [x, y] of cellsOf(geometry, piece)) {
    well.cell(piece.shape, x * size, y * size, size, outline);
  }
}

/**
 * @param {Surface} well
 * @param {number[]} rows
 * @param {string} colour
 */
export function coverRows(well, rows, colour) {
  const size = well.canvas.width / COLUMNS;
  well.pen.fillStyle = colour;
  for (const y of rows) {
    const [, top, , height] = boxOf(size, [0, y]);
    well.pen.fillRect(0, top, well.canvas.width, height);
  }
}

/**
 * Draws one shape, centred in a hold or next box.
 * @param {Surface} box
 * @param {Geometry} geometry
 * @param {Shape | null | undefined} shape
 */
export function drawPreview(box, geometry, shape) {
  box.clear();
  if (!shape) return;
  const { width, height } = box.canvas;
  const size = Math.floor(Math.min(width / 4.6, height / 2.5));
  const cells = geometry.cells[shape][0];
  /** @param {0 | 1} axis */
  const middle = (axis) => {
    const places = cells.map((cell) => cell[axis]);
    return (Math.min(...places) + Math.max(...places) + 1) / 2;
  };
  for (const [x, y] of cells) {
    const [left, top] = [width / 2 + (x - middle(0)) * size, height / 2 + (y - middle(1)) * size];
    box.cell(shape, left, top, size);
  }
}
