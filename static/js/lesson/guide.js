// Finds a good place for the piece in the air, and the presses that take it there.

import { COLUMNS, ROWS } from "../board/draw.js";
import { predict } from "../play/prediction.js";

// A first row soon matters more here than a tidy well later.
const COSTS = { row: -100, gap: 3, under: 1, hole: 5, bump: 1 };
// How many of the likeliest places are tried with the next piece, and then with the one after.
const BREADTHS = [5, 3];

/** @typedef {{actions: Action[], landing: Piece, outcome: State}} Route Its last action drops. */

export class Guide {
  /** @param {Geometry} geometry */
  constructor(geometry) {
    this.geometry = geometry;
    /** The board that it aims for, kept for as long as it can be reached. */
    this.aim = "";
  }

  /**
   * @param {State} view With a piece in the air.
   * @returns {Route}
   */
  routeFrom(view) {
    const routes = routesFrom(view, this.geometry);
    const kept = routes.find(({ outcome }) => String(outcome.board) === this.aim);
    const route = kept ?? cheapest(routes, BREADTHS, this.geometry).route;
    this.aim = String(route.outcome.board);
    return route;
  }
}

/**
 * The shortest route to each place where the piece can land.
 * @type {(view: State, geometry: Geometry) => Route[]}
 */
function routesFrom(view, geometry) {
  /** @type {(from: State, action: Action) => State} */
  const after = (from, action) => predict(from, [{ piece: view.placed, action }], geometry);
  /** @type {Map<string, Route>} */
  const routes = new Map();
  const seen = new Set();
  const poses = [{ pose: view, actions: /** @type {Action[]} */ ([]) }];
  for (const { pose, actions } of poses) {
    const piece = /** @type {Piece} */ (pose.active);
    if (seen.has(`${piece.x} ${piece.turn}`)) continue;
    seen.add(`${piece.x} ${piece.turn}`);
    const [outcome, landing] = [after(pose, "hard_drop"), { ...piece, y: pose.ghost ?? 0 }];
    const board = String(outcome.board);
    if (!routes.has(board))
      routes.set(board, { actions: [...actions, "hard_drop"], landing, outcome });
    for (const action of /** @type {const} */ (["rotate_cw", "left", "right"])) {
      poses.push({ pose: after(pose, action), actions: [...actions, action] });
    }
  }
  return [...routes.values()];
}

/** @type {(routes: Route[], breadths: number[], geometry: Geometry) => {route: Route, cost: number}} */
function cheapest(routes, breadths, geometry) {
  const [breadth, ...later] = breadths;
  /** @type {(a: {cost: number}, b: {cost: number}) => number} */
  const byCost = (a, b) => a.cost - b.cost;
  const costed = routes.map((route) => ({ route, cost: costOf(route.outcome) })).sort(byCost);
  const [best] = costed;
  const fillsARow = best.route.outcome.cleared.length > 0;
  if (fillsARow) return { ...best, cost: best.cost + COSTS.row * breadths.length };
  if (!breadth) return best;
  return costed
    .slice(0, breadth)
    .map(({ route }) => {
      const next = route.outcome.active && routesFrom(route.outcome, geometry);
      return { route, cost: next ? cheapest(next, later, geometry).cost : Infinity };
    })
    .sort(byCost)[0];
}

/** @param {Frame} landed */
function costOf({ board, cleared }) {
  const heights = heightsIn(board);
  const holes =
    heights.reduce((sum, height) => sum + height) - board.join("").replaceAll(".", "").length;
  const bumps = heights.slice(1).reduce((sum, height, x) => sum + Math.abs(height - heights[x]), 0);
  const toARow = cleared.length ? COSTS.row : rowToFill(board).cost;
  return toARow + COSTS.hole * holes + COSTS.bump * bumps;
}

/**
 * The row that is nearest to being filled, of those whose gaps can all be reached from above.
 * @param {string[]} board
 */
export function rowToFill(board) {
  const heights = heightsIn(board);
  const rows = board.map((row, y) => {
    const depths = heights.filter((_, x) => row[x] === ".").map((height) => ROWS - 1 - y - height);
    const costs = depths.map((depth) => (depth < 0 ? Infinity : COSTS.gap + COSTS.under * depth));
    return { y, cost: costs.reduce((sum, cost) => sum + cost, 0) };
  });
  return rows.reduce((best, row) => (row.cost < best.cost ? row : best));
}

/** @param {string[]} board */
const heightsIn = (board) =>
  Array.from({ length: COLUMNS }, (_, x) => {
    const top = board.findIndex((row) => row[x] !== ".");
    return top < 0 ? 0 : ROWS - top;
  });
