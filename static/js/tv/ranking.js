/** @import { Row, Scene } from "./scene.js" */

import { all, grouped, one, setText } from "../browser/dom.js";
import { fitEach, overflows } from "../text/fit.js";
import { isSlow } from "./beat.js";
import { stamp } from "./stamp.js";

const SLIDE = { duration: 450, easing: "ease-in-out" };
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @typedef {object} Line
 * @property {number | null} rank
 * @property {string} name
 * @property {string} badge
 * @property {number | null} points
 * @property {string} [note]
 * @property {string} [flag]
 * @property {"live" | "due" | "gains" | ""} [standing]
 * @property {Row["award"]} [award]
 */

/** @param {Line} line The badge is in the key, since former players all have one name. */
const keyOf = ({ name, badge }) => `${badge} ${name}`;

/** A ranked list in which each row stays with its name, and slides to a new place. */
export class RowList {
  /** @param {HTMLElement} list */
  constructor(list) {
    this.list = list;
    /** @type {Map<string, HTMLElement>} */
    this.rows = new Map();
    this.order = this.people = "";
  }

  /** @param {Line[]} lines */
  show(lines) {
    const order = JSON.stringify(lines.map(keyOf));
    const tops = order === this.order ? null : this.arrange(lines);
    this.order = order;
    const { list } = this;
    const changed = lines.filter((line) => fill(this.row(line), line));
    // Fitting costs many layouts. While the same people only score, the list need never grow again.
    const people = JSON.stringify(
      lines
        .map((line) => [keyOf(line), line.note, line.award, line.standing, line.points === null])
        .sort(),
    );
    if (people !== this.people || (changed.length && overflows(list))) {
      fitEach([list, ...all(".fit", list)]);
    } else {
      // A longer score leaves a long name less room.
      fitEach(changed.map((line) => one(".fit", this.row(line))).filter(overflows));
    }
    if (people !== this.people || changed.length) all(".flag", list).forEach(hideIfSqueezed);
    this.people = people;
    if (tops && !reducedMotion.matches && !isSlow()) tops.forEach(slideFrom);
  }

  /**
   * @private
   * @param {Line} line
   */
  row(line) {
    return this.rows.get(keyOf(line)) || stamp("#row");
  }

  /**
   * @private
   * @param {Line[]} lines
   * @returns {Map<HTMLElement, number>} Where the rows were.
   */
  arrange(lines) {
    const { list } = this;
    const before = Array.from(this.rows.values());
    // Measured before anything has changed, when it costs no layout.
    const tops = new Map(before.map((row) => [row, row.offsetTop]));
    this.rows = new Map(lines.map((line) => [keyOf(line), this.row(line)]));
    const rows = Array.from(this.rows.values());
    for (const row of before) if (!rows.includes(row)) row.remove();
    rows.forEach((row, place) => {
      if (list.children[place] !== row) list.insertBefore(row, list.children[place] || null);
    });
    return tops;
  }
}

/** @param {HTMLElement} flag Hidden if a long name leaves no room. The row is still lit. */
function hideIfSqueezed(flag) {
  if (!flag.textContent) return;
  flag.hidden = false;
  flag.hidden = flag.scrollWidth > flag.clientWidth;
}

/** @type {(top: number, row: HTMLElement) => void} */
function slideFrom(top, row) {
  const by = top - row.offsetTop;
  if (by) row.animate([{ transform: `translateY(${by}px)` }, { transform: "none" }], SLIDE);
}

/**
 * @param {HTMLElement} row
 * @param {Line} line
 * @returns {boolean} Whether its text is now of another length.
 */
function fill(row, { rank, name, badge, points, note, flag, standing, award }) {
  const length = (row.textContent || "").length;
  setText(one(".rank", row), rank === null ? "" : rank);
  setText(one("bdi", row), name);
  setText(one(".points", row), points === null ? "" : grouped(points));
  setText(one(".note", row), note || "");
  setText(one(".flag", row), flag || "");
  setText(one(".award b", row), award ? award.title : "");
  setText(one(".award span", row), award ? ` · ${award.text}` : "");
  one(".award", row).hidden = !award;
  const classes = `${badge} ${standing || ""} ${points === null ? "to-come" : ""}`;
  if (row.className !== classes) row.className = classes;
  if (row.dataset.rank !== String(rank)) row.dataset.rank = String(rank);
  return (row.textContent || "").length !== length;
}

/** @type {(row: Row, scene: Scene) => Line} */
export function lineOf(row, { wells, detail: { club, party } }) {
  const well = wells.find(({ player, ended }) => player === row && !ended);
  const isOver = well && well.state && well.state.phase === "over";
  // With everyone in play, marking them all would tell nothing.
  const standing = !well || wells.length > 1 ? "" : row.live && !isOver ? "live" : "due";
  const title = club && club.holders.includes(row.entrant) && gettext("won last time");
  const note = [title, party && party.notes[row.entrant], ...notesOn(row)]
    .filter(Boolean)
    .join(" · ");
  const flag = standing === "live" ? gettext("in play") : "";
  return { ...row, points: row.score, note, flag, standing };
}

/**
 * The notes that explain a row's total and rank.
 * @param {Row} row
 */
function notesOn(row) {
  const points = grouped(row.head_starts || row.head_start);
  const scores = row.play_offs.map(grouped).join(" / ");
  return [
    row.withdrawn && gettext("withdrew"),
    row.head_start && interpolate(gettext("with %(points)s head start"), { points }, true),
    scores && interpolate(gettext("play-off %(scores)s"), { scores }, true),
  ];
}
