// What there is to show, worked out from the last standings and the last frame. Nothing here draws.

/**
 * @typedef {Standing & Standings["detail"]["rows"][number] & {live: boolean}} Row
 *
 * @typedef {object} Scene
 * @property {Standings["detail"]} detail
 * @property {ScreenState | null} state Of the turn in `detail`.
 * @property {Row[]} rows Best first, with the player where they would be if the turn ended now.
 * @property {Row | undefined} player
 * @property {number} total The player's, so far. In a play-off, its score alone.
 */

/** @type {(message: Standings, state: ScreenState | null) => Scene} */
export function sceneOf({ standings, up_next: upNext, detail }, state) {
  const rows = standings.map((row, place) => ({ ...row, ...detail.rows[place], live: false }));
  const player = rows.find((row) => row.name === upNext);
  const total = (detail.banked || 0) + (state ? state.score : 0);
  if (!player || !state || !hasBegun(state)) {
    // The standings keep a tie until its play-off is complete, but the room has seen the scores.
    const midPlayOff = detail.play_off && rows.some((row) => row.against !== null);
    return { detail, state, rows: midPlayOff ? inRaceOrder(rows) : rows, player, total };
  }

  const live = { ...player, live: true, against: total };
  if (detail.play_off) {
    live.play_offs = [...player.play_offs, state.score];
  } else {
    live.played = (player.played || 0) + state.score;
    live.head_starts = total - live.played;
    live.score = total;
  }
  // The player comes after anyone whom they have only drawn level with.
  const ordered = inRaceOrder([...rows.filter((row) => row !== player), live]);
  return { detail, state, rows: ordered, player: ordered.find((row) => row.live), total };
}

/** @param {Row[]} rows */
function inRaceOrder(rows) {
  const racing = rows.filter((row) => row.against !== null);
  /** @param {Row} row */
  const rankOf = (row) =>
    1 + racing.filter((each) => Number(each.against) > Number(row.against)).length;
  const ranked = racing
    .map((row, place) => ({ row: { ...row, rank: rankOf(row) }, place }))
    // Old browsers' sorting is not stable.
    .sort((a, b) => a.row.rank - b.row.rank || a.place - b.place)
    .map(({ row }) => row);
  const waiting = rows
    .filter((row) => row.against === null)
    // Those who are still to play in a play-off have no place in it yet.
    .map((row) => (row.rank === 1 ? { ...row, rank: null } : row));
  return [...ranked, ...waiting];
}

/** @param {ScreenState} state */
export const hasBegun = (state) =>
  state.time > 0 || state.score > 0 || state.phase === "playing" || state.phase === "over";

/**
 * The next place up, or for a leader the nearest behind. `gap` is negative if they are above.
 * @param {Scene} scene
 */
export function nearest({ rows, player, total }) {
  const others = rows
    .filter((row) => row.against !== null && (!player || row.name !== player.name))
    .map((row) => ({ name: row.name, gap: total - Number(row.against) }))
    .sort((a, b) => a.gap - b.gap);
  return others.filter(({ gap }) => gap < 0).pop() || others[0] || null;
}

/** @param {string[]} board */
export function stackHeight(board) {
  const top = board.findIndex((row) => /[^.]/.test(row));
  return top < 0 ? 0 : board.length - top;
}
