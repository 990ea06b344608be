// Finds a good place for the piece in the air, and the presses that take it there.

import { COLUMNS, ROWS } from "../board/draw.js";
import { predict } from "../play/prediction.js";

// A first row soon matters more here than a tidy well later.
const COSTS = { row: -100, hole: 7, depth: -2, bump: 0.5, press: 0.2 };

/** @typedef {{actions: Action[], landing: Piece}} Route */

/**
 * Fewer presses cost less, so a route stays the best while it is being followed.
 * @param {State} view With a piece in the air.
 * @param {Geometry} geometry
 * @returns {Route} Its last action is the drop.
 */
export function bestRoute(view, geometry) {
  /** @type {(from: State, action: Action) => State} */
  const after = (from, action) => predict(from, [{ piece: view.placed, action }], geometry);
  /** @type {(Route & {cost: number})[]} */
  const routes = [];

  /** @type {(pose: State, actions: Action[]) => void} */
  function consider(pose, actions) {
    const landing = { .../** @type {Piece} */ (pose.active), y: pose.ghost ?? 0 };
    const cells = geometry.cells[landing.shape][landing.turn];
    const depth = landing.y + cells.reduce((sum, [, dy]) => sum + dy, 0) / cells.length;
    const cost = costOf(after(pose, "hard_drop")) + COSTS.depth * depth;
    routes.push({
      actions: [...actions, "hard_drop"],
      landing,
      cost: cost + COSTS.press * actions.length,
    });
  }

  /** @type {Action[]} */
  const turns = [];
  for (let turned = view; turns.length < 4; turned = after(turned, "rotate_cw")) {
    consider(turned, turns);
    for (const way of /** @type {const} */ (["left", "right"])) {
      let [pose, next] = [turned, after(turned, way)];
      for (const actions = [...turns, way]; next !== pose; actions.push(way)) {
        consider(next, actions);
        [pose, next] = [next, after(next, way)];
      }
    }
    turns.push("rotate_cw");
  }
  return routes.reduce((best, route) => (route.cost < best.cost ? route : best));
}

/** @param {Frame} landed */
function costOf({ board, cleared }) {
  const columns = Array.from({ length: COLUMNS }, (_, x) =>
    board
      .map((row) => row[x])
      .join("")
      .replace(/^\.+/, ""),
  );
  const holes = columns.join("").split(".").length - 1;
  const bumps = columns
    .slice(1)
    .reduce((sum, column, x) => sum + Math.abs(column.length - columns[x].length), 0);
  return COSTS.row * Math.min(1, cleared.length) + COSTS.hole * holes + COSTS.bump * bumps;
}

/**
 * The row that is nearest to being filled, of those whose gaps can all be reached from above.
 * @param {string[]} board
 */
export function rowToFill(board) {
  /** @param {number} y */
  const isOpen = (y) =>
    [...board[y]].every(
      (cell, x) => cell !== "." || board.slice(0, y).every((row) => row[x] === "."),
    );
  let y = ROWS - 1;
  while (!isOpen(y)) y--;
  return y;
}
