/** @import { Scene } from "./scene.js" */

import { grouped, one, setText } from "../browser/dom.js";
import { stamp } from "./stamp.js";

const MOST_LINES_OF_MARKS = 4;
// In letters: what the narrowest mark shows of a name that it cuts, and what fits a team's bar.
const SHOWN_OF_A_MARK = 7;
const SHORT_TEAM_NAME = 12;

/** @typedef {{name: string, badge: string, share: number, figure?: string}} BarLine */

/** A list of names, each over a bar. The rows keep their places, so a change costs no layout. */
class Bars {
  /** @param {HTMLElement} list */
  constructor(list) {
    this.list = list;
    /** @type {{row: HTMLElement, name: HTMLElement, figure: HTMLElement, size?: string}[]} */
    this.parts = [];
  }

  /** @param {BarLine[]} lines */
  draw(lines) {
    const { list, parts } = this;
    for (const { row } of parts.splice(lines.length)) row.remove();
    lines.forEach(({ name, badge, share, figure = "" }, place) => {
      if (!parts[place]) {
        const row = list.appendChild(stamp("#bar-line"));
        parts.push({ row, name: one("bdi", row), figure: one("b", row) });
      }
      const part = parts[place];
      if (part.row.className !== badge) part.row.className = badge;
      setText(part.name, name);
      setText(part.figure, figure);
      const size = `auto, ${2 * Math.round(50 * share)}% 100%`;
      if (part.size !== size) part.row.style.backgroundSize = part.size = size;
    });
  }
}

export class TeamBars extends Bars {
  /** @type {(teams: TeamRow[], withFigures: boolean) => void} */
  show(teams, withFigures) {
    const most = Math.max(1, ...teams.map(({ points }) => points));
    const figure = (/** @type {number} */ points) => grouped(Math.round(points * 10) / 10);
    if (teams.length !== this.parts.length) {
      document.body.classList.toggle("in-teams", teams.length > 0);
      document.body.style.setProperty("--teams", String(teams.length));
      document.body.style.setProperty("--pairs-of-teams", String(Math.ceil(teams.length / 2)));
    }
    this.draw(
      teams.map((team) => ({
        ...team,
        share: team.points / most,
        figure: withFigures && team.points ? figure(team.points) : "",
      })),
    );
    teams.forEach(({ name }, place) => {
      this.parts[place].name.classList.toggle("long", name.length > SHORT_TEAM_NAME);
    });
  }
}

/** Bars for the first few of a crowd. */
export class Leaders extends Bars {
  /** @param {Scene["rows"]} rows */
  show(rows) {
    const most = Math.max(1, ...rows.map(({ score }) => score || 0));
    this.draw(
      rows.map((row) => ({
        ...row,
        share: Number(row.score) / most,
        figure: grouped(row.score || 0),
      })),
    );
  }
}

/**
 * Gives names that begin alike the start of their last word as a `figure`, which is never cut off.
 * @param {string[]} names
 * @returns {{name: string, figure: string}[]}
 */
export function toldApart(names) {
  const split = names.map((name) => {
    const space = name.lastIndexOf(" ");
    return { name, space, start: name.slice(0, SHOWN_OF_A_MARK), last: name.slice(space + 1) };
  });
  return split.map(({ name, space, start, last }) => {
    const alike = split.filter((other) => other.start === start && other.last !== last);
    if (space < 0 || !alike.length) return { name, figure: "" };
    const letters = Array.from(last);
    let figure = letters.splice(0, 2).join("");
    const isShared = () => alike.some((other) => other.last.startsWith(figure));
    while (letters.length && isShared()) figure += letters.shift();
    return { name: name.slice(0, space), figure };
  });
}

/** A progress bar for everyone in a crowd, by name. */
export class Marks extends Bars {
  /** @param {HTMLElement} list */
  constructor(list) {
    super(list);
    this.listed = "";
    this.labels = toldApart([]);
  }

  /** @param {Scene} scene */
  show({ rows, wells, detail }) {
    const progress = new Map(rows.map((row) => [row.entrant, row.against || 0]));
    for (const { entrant, state } of detail.warm_up || detail.gathering ? wells : []) {
      progress.set(entrant, !state ? 0 : detail.gathering ? Number(state.ready) : state.lines);
    }
    const present = rows.filter((row) => !row.withdrawn).sort((a, b) => a.entrant - b.entrant);
    const names = present.map(({ name }) => name);
    if (this.listed !== names.join("\n")) this.labels = toldApart(names);
    this.listed = names.join("\n");
    const values = present.map((row) => progress.get(row.entrant) || 0).sort((a, b) => a - b);
    // The slowest quarter all look alike, so that nobody is shown up as last.
    const least = detail.gathering ? 0 : values[Math.floor(values.length / 4)];
    const most = Math.max(1, ...values);
    const across = String(Math.ceil(present.length / MOST_LINES_OF_MARKS));
    if (present.length !== this.parts.length) this.list.style.setProperty("--across", across);
    this.draw(
      present.map(({ entrant, badge }, place) => ({
        ...this.labels[place],
        badge,
        share: Math.max(least, progress.get(entrant) || 0) / most,
      })),
    );
  }
}
