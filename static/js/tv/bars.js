/** @import { Scene } from "./scene.js" */

import { grouped, one, setText } from "../browser/dom.js";
import { stamp } from "./stamp.js";

const MOST_LINES_OF_MARKS = 4;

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

/** A progress bar for everyone in a crowd, by name. */
export class Marks extends Bars {
  /** @param {Scene} scene */
  show({ rows, wells, detail }) {
    const progress = new Map(rows.map((row) => [row.entrant, row.against || 0]));
    for (const { entrant, state } of detail.warm_up || detail.gathering ? wells : []) {
      progress.set(entrant, !state ? 0 : detail.gathering ? Number(state.ready) : state.lines);
    }
    const present = rows.filter((row) => !row.withdrawn);
    const values = present.map((row) => progress.get(row.entrant) || 0).sort((a, b) => a - b);
    // The slowest quarter all look alike, so that nobody is shown up as last.
    const least = detail.gathering ? 0 : values[Math.floor(values.length / 4)];
    const most = Math.max(1, ...values);
    const across = String(Math.ceil(present.length / MOST_LINES_OF_MARKS));
    if (present.length !== this.parts.length) this.list.style.setProperty("--across", across);
    this.draw(
      present
        .sort((a, b) => a.entrant - b.entrant)
        .map((row) => ({ ...row, share: Math.max(least, progress.get(row.entrant) || 0) / most })),
    );
  }
}
