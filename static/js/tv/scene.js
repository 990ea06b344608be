// What there is to show, worked out from the last standings and frames. Nothing here draws.

import { boosted } from "../browser/dom.js";

/**
 * @typedef {Standing & Standings["detail"]["rows"][number] & {live: boolean}} Row
 *
 * `total` is the player's so far, or in a play-off its score alone.
 * @typedef {WellDetail & {state: ScreenState | null, player: Row, total: number}} Well
 *
 * @typedef {object} Scene
 * @property {Standings["detail"]} detail
 * @property {Row[]} rows Best first, with each player where they would be if play stopped now.
 * @property {Well[]} wells
 * @property {Well[]} featured Those that are drawn: of a crowd only a few.
 */

export const WELLS_OF_A_CROWD = 4;
export const LISTED_OF_A_CROWD = 5;
const MOST_LISTED = 8;

/** @type {(message: Standings, frames: Map<number, ScreenState>, spotlight?: number[]) => Scene} */
export function sceneOf({ standings, detail }, frames, spotlight = []) {
  const turns = detail.wells.map((well) => {
    const state = frames.get(well.turn) || null;
    return { ...well, state, total: well.banked + (state ? boosted(state.score, well.boost) : 0) };
  });
  const isInRound = Boolean(detail.party && detail.party.round);
  const rows = standings.map((standing, place) => {
    const row = { ...standing, ...detail.rows[place], live: false };
    // A party's points wait for the next card, so that its last round gives no podium away.
    if (isInRound) Object.assign(row, { rank: null, score: detail.warm_up ? null : row.against });
    const turn = turns.find(({ entrant, ended }) => entrant === row.entrant && !ended);
    if (detail.warm_up) return { ...row, head_start: 0 };
    if (!turn || !turn.state || !hasBegun(turn.state)) return row;
    const { score } = turn.state;
    const live = { ...row, live: true, against: turn.total };
    if (detail.play_off) return { ...live, play_offs: [...row.play_offs, score] };
    if (isInRound) return { ...live, score: turn.total };
    const played = (row.played || 0) + score;
    return { ...live, played, head_starts: turn.total - played, score: turn.total };
  });
  // The standings keep a tie until its play-off is complete, but the room has seen the scores.
  const isRankedAlone = detail.play_off || (isInRound && !detail.warm_up);
  const racing = rows.some((row) => row.live || (isRankedAlone && row.against !== null));
  // A player comes after anyone whom they have only drawn level with.
  const liveLast = [...rows.filter((row) => !row.live), ...rows.filter((row) => row.live)];
  const ordered = racing ? inRaceOrder(liveLast) : rows;
  const wells = turns.map((turn) => ({
    ...turn,
    player: ordered.filter((row) => row.entrant === turn.entrant)[0],
  }));
  const picked = spotlight.map((turn) => wells.filter((well) => well.turn === turn)[0]);
  // The server's choice for a new round comes a moment after its standings.
  const few = picked.length && picked.every(Boolean) ? picked : wells.slice(0, WELLS_OF_A_CROWD);
  return { detail, rows: ordered, wells, featured: hasACrowd(detail) ? few : wells };
}

/** @param {Standings["detail"]} detail */
export const hasACrowd = (detail) => detail.is_a_crowd && detail.wells.length > WELLS_OF_A_CROWD;

/**
 * The rows to list. Of a long ranking only the top, so that nobody is shown up as last.
 * @template {{rank: number | null}} T
 * @param {T[]} rows
 */
export function topOf(rows, most = MOST_LISTED) {
  if (rows.length <= MOST_LISTED) return rows;
  const ranked = rows.filter(({ rank }) => rank !== null);
  return ranked.slice(0, Math.min(most, Math.ceil(ranked.length / 2)));
}

/** @type {(scene: Scene) => TeamRow[]} What each team would get if play stopped now. */
export function liveTeams({ rows, detail }) {
  const ranks = rows.map(({ rank }) => rank || 0).filter(Boolean);
  const teams = detail.teams.map((team) => {
    const own = rows.filter((row) => row.team === team.name && row.rank);
    const points = own.map((row) => 1 + ranks.filter((rank) => rank > Number(row.rank)).length);
    return { ...team, points: points.reduce((sum, each) => sum + each, 0) / (own.length || 1) };
  });
  return teams.sort((a, b) => a.badge.localeCompare(b.badge));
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

/** @param {string[]} board */
export function stackHeight(board) {
  const top = board.findIndex((row) => /[^.]/.test(row));
  return top < 0 ? 0 : board.length - top;
}

/** @type {(scene: Scene) => Bar | null} A party's shared goal, counting the turns in play. */
export function barOf({ detail: { party }, wells }) {
  const bar = party && party.round && party.round.bar;
  if (!bar) return null;
  const rows = wells.map(({ state, ended }) => (state && !ended ? state.lines : 0));
  return { ...bar, rows: rows.reduce((sum, each) => sum + each, bar.rows) };
}

/** @type {(scene: Scene) => boolean} Whether a party's round has yet to start, so its card is up. */
export const showsCard = ({ detail: { party }, wells }) =>
  Boolean(party && party.opening) && wells.every(({ state }) => !state || state.phase === "ready");
