// Guesses what the server will make of inputs that it has not answered yet. For drawing only:
// there is no score, gravity or lock timer here, and the server's word always replaces it.

import { COLUMNS, ROWS, cellsOf } from "../board/draw.js";

const HIDDEN_ROWS = 4;

/**
 * @param {State} state
 * @param {{piece: number, action: Action}[]} inputs
 * @param {Geometry} geometry
 * @returns {State}
 */
export function predict(state, inputs, geometry) {
  if (state.phase !== "playing") return state;
  let view = state;
  for (const { piece, action } of inputs) {
    if (view.active && piece === view.placed) view = step(view, view.active, action, geometry);
  }
  return view;
}

/**
 * @param {State} view
 * @param {Piece} piece
 * @param {Action} action
 * @param {Geometry} geometry
 * @returns {State}
 */
function step(view, piece, action, geometry) {
  /** @type {(offsets: Offset[], quarters?: number) => State} */
  const shift = (offsets, quarters = 0) => {
    const turn = (piece.turn + quarters) % 4;
    const pose = offsets
      .map(([dx, dy]) => ({ ...piece, x: piece.x + dx, y: piece.y + dy, turn }))
      .find((candidate) => fits(view.board, candidate, geometry));
    return pose ? withPiece(view, pose, geometry) : view;
  };
  switch (action) {
    case "left":
      return shift([[-1, 0]]);
    case "right":
      return shift([[1, 0]]);
    case "soft_drop":
      return shift([[0, 1]]);
    case "rotate_cw":
      return shift(geometry.kicks[piece.shape], 1);
    case "rotate_ccw":
      return shift(geometry.kicks[piece.shape], 3);
    case "hard_drop":
      return spawn(lock(view, { ...piece, y: view.ghost ?? piece.y }, geometry), null, geometry);
    case "hold":
      if (!view.can_hold) return view;
      return spawn({ ...view, hold: piece.shape, can_hold: false }, view.hold, geometry);
  }
}

/** @type {(board: string[], piece: Piece, geometry: Geometry) => boolean} */
function fits(board, piece, geometry) {
  return cellsOf(geometry, piece).every(
    ([x, y]) =>
      x >= 0 && x < COLUMNS && y >= -HIDDEN_ROWS && y < ROWS && (y < 0 || board[y][x] === "."),
  );
}

/** @type {(view: State, piece: Piece, geometry: Geometry) => State} */
function withPiece(view, piece, geometry) {
  let ghost = piece.y;
  while (fits(view.board, { ...piece, y: ghost + 1 }, geometry)) ghost++;
  return { ...view, active: piece, ghost };
}

/** @type {(view: State, held: Shape | null, geometry: Geometry) => State} */
function spawn(view, held, geometry) {
  const [shape, ...next] = held ? [held, ...view.next] : view.next;
  const empty = { ...view, next, active: null, ghost: null };
  if (!shape) return empty;
  const [x, y] = geometry.spawns[shape];
  const piece = { shape, x, y, turn: 0 };
  return fits(view.board, piece, geometry) ? withPiece(empty, piece, geometry) : empty;
}

/** @type {(view: State, piece: Piece, geometry: Geometry) => State} */
function lock(view, piece, geometry) {
  const rows = [...view.board];
  for (const [x, y] of cellsOf(geometry, piece)) {
    if (y >= 0) rows[y] = rows[y].slice(0, x) + piece.shape + rows[y].slice(x + 1);
  }
  const cleared = [...rows.keys()].filter((y) => !rows[y].includes("."));
  const kept = rows.filter((row) => row.includes("."));
  const board = [...cleared.map(() => ".".repeat(COLUMNS)), ...kept];
  return { ...view, board, cleared, placed: view.placed + 1, can_hold: true };
}
