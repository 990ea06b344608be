/** @import { Row, Scene } from "./scene.js" */

import { grouped, one, setText, stamp } from "../dom.js";
import { fitAll } from "../fit.js";

const MOST_IN_A_COLUMN = 16;

/**
 * @typedef {object} Line
 * @property {number | null} rank
 * @property {string} name
 * @property {string} badge
 * @property {number | null} points
 * @property {string} [note]
 * @property {"live" | "due" | ""} [standing]
 * @property {Row["award"]} [award]
 */

/** A ranked list in which each row stays with its name, and slides to a new place. */
export class RowList {
  /** @param {HTMLElement} list */
  constructor(list) {
    this.list = list;
    /** @type {Map<string, HTMLElement>} */
    this.rows = new Map();
    this.order = "";
  }

  /** @param {Line[]} lines */
  show(lines) {
    const order = JSON.stringify(lines.map(({ name }) => name));
    const moved = order !== this.order;
    const resized = lines.length !== this.rows.size;
    if (moved) this.arrange(lines);
    this.order = order;
    // Fitting costs layouts, so it is done only for rows whose text has changed in length.
    const changed = lines.filter((line) => fill(this.row(line.name), line) || resized);
    for (const { name } of changed) fitAll(this.row(name));
  }

  /**
   * @private
   * @param {string} name
   */
  row(name) {
    return this.rows.get(name) || stamp("#row");
  }

  /**
   * @private
   * @param {Line[]} lines
   */
  arrange(lines) {
    const tops = new Map(Array.from(this.rows.values(), (row) => [row, row.offsetTop]));
    for (const row of this.rows.values()) row.remove();
    // With few players the rows grow taller, but their text only as far as the width allows.
    const columns = lines.length > MOST_IN_A_COLUMN ? 2 : 1;
    const down = Math.ceil(lines.length / columns);
    this.list.dataset.columns = String(columns);
    this.list.style.setProperty("--rows", String(Math.max(5, down)));
    this.list.style.setProperty("--lines", String(Math.max(7 * columns, down)));
    this.rows = new Map(lines.map(({ name }) => [name, this.list.appendChild(this.row(name))]));
    const shifts = Array.from(tops, ([row, top]) => ({
      style: row.style,
      by: top - row.offsetTop,
    }));
    for (const { style, by } of shifts) {
      style.transition = "none";
      style.transform = `translateY(${by}px)`;
    }
    // Reading the layout makes the browser take that as the start of the transition.
    this.list.getBoundingClientRect();
    for (const { style } of shifts) style.transition = style.transform = "";
  }
}

/**
 * @param {HTMLElement} row
 * @param {Line} line
 * @returns {boolean} Whether its text is now of another length.
 */
function fill(row, { rank, name, badge, points, note, standing, award }) {
  const length = (row.textContent || "").length;
  setText(one(".rank", row), rank === null ? "–" : rank);
  setText(one("bdi", row), name);
  setText(one(".points", row), points === null ? "–" : grouped(points));
  setText(one(".note", row), note || "");
  setText(one(".flag", row), standing === "live" ? gettext("in play") : "");
  setText(one(".award b", row), award ? award.title : "");
  setText(one(".award span", row), award ? ` · ${award.text}` : "");
  one(".award", row).hidden = !award;
  row.className = `${badge} ${standing || ""}${row.classList.contains("veiled") ? " veiled" : ""}`;
  row.dataset.rank = String(rank);
  return (row.textContent || "").length !== length;
}

/** @type {(row: Row, scene: Scene) => Line} */
export function lineOf(row, { wells }) {
  const well = wells.find(({ player, ended }) => player === row && !ended);
  const isOver = well && well.state && well.state.phase === "over";
  // With everyone in play, marking them all would tell nothing.
  const standing = !well || wells.length > 1 ? "" : row.live && !isOver ? "live" : "due";
  const note = notesOn(row).join(wells.length ? " · " : "\n");
  return { ...row, points: row.score, note, standing };
}

/**
 * What else it takes to explain a total and its rank.
 * @param {Row} row
 */
function notesOn(row) {
  const points = grouped(row.head_starts || row.head_start);
  const scores = row.play_offs.map(grouped).join(" / ");
  return [
    row.withdrawn && gettext("withdrew"),
    row.head_start && interpolate(gettext("with %(points)s head start"), { points }, true),
    scores && interpolate(gettext("play-off %(scores)s"), { scores }, true),
  ].filter(Boolean);
}
