import { grouped, one, setText, show } from "../browser/dom.js";
import { fitAll } from "../text/fit.js";
import { RowList } from "./ranking.js";
import { topOf } from "./scene.js";
import { setSentence, verbatim } from "../text/sentences.js";
import { stamp } from "./stamp.js";

const PLACES = [1, 2, 3];
/** @type {TableRow[]} Stands for the table of a night that can no longer be seen. */
export const UNKNOWN = [];

const table = new RowList(one("#tonight ol"));
const podium = one(".podium");
const steps = PLACES.map((place) => {
  const step = stamp("#step");
  step.dataset.place = one("b", step).textContent = String(place);
  return step;
});

/** @typedef {{rank: number | null, name: string, badge: string}} Placed */

/**
 * Fills the podium, like contests/parts/podium.html. Steps are reused, or they would rise again.
 * @param {Placed[]} rows
 */
function buildPodium(rows) {
  steps.forEach((step, index) => {
    const people = rows.filter(({ rank }) => rank === PLACES[index]);
    if (!people.length) return step.remove();
    if (!step.parentNode) podium.append(step);
    step.className = people.length === 1 ? people[0].badge : "";
    one(".fit", step).textContent = "";
    for (const { name, badge } of people) {
      const mark = Object.assign(document.createElement("span"), { className: `badge ${badge}` });
      const placed = Object.assign(document.createElement("span"), { className: "placed" });
      placed.append(mark, verbatim(name));
      one(".fit", step).append(placed, " ");
    }
  });
}

/**
 * @param {Placed[]} rows
 * @param {string} figure
 * @param {{one: string, several: string}} words
 */
function crown(rows, figure, words) {
  const winners = rows.filter(({ rank }) => rank === 1);
  const [card, tied] = [one(".winner"), one(".winner .tied")];
  card.className = `winner ${winners.length === 1 ? winners[0].badge : "is-tie"}`;
  card.classList.toggle("is-crowd", winners.length > PLACES.length);
  tied.textContent = "";
  for (const { name, badge } of winners.length > 1 ? winners : []) {
    const each = tied.appendChild(document.createElement("span"));
    each.className = badge;
    each.append(verbatim(name));
    tied.append(" ");
  }
  buildPodium(rows);
  const heading = [gettext("No turn was played"), words.one][winners.length] || words.several;
  setSentence(one(".winner h2"), heading, { name: winners.length ? winners[0].name : "" });
  one(".winning-score").textContent = winners.length ? figure : "";
}

/** @param {string} reason Why the winner is ahead of someone with the same figure. */
function explain(reason) {
  setText(one(".winning-score").appendChild(document.createElement("small")), reason);
}

/** @param {import("./scene.js").Scene} scene */
export function showWinner({ rows, detail }) {
  if (detail.heat) return showWhoGoesThrough(rows, detail.heat);
  crown(rows, grouped(rows[0].score || 0), {
    one: gettext("%(name)s wins"),
    several: gettext("It's a tie"),
  });
  if (detail.decided_by) explain(detail.decided_by);
  one(".winner").hidden = false;
  showTable(gettext("The night so far"), detail.table);
}

/** @param {TeamRow[]} teams */
export function showTeamsWinner(teams) {
  const placed = teams.filter(({ points }) => points > 0);
  crown(placed, grouped(Math.round(teams[0].points * 100) / 100), {
    one: gettext("The team %(name)s wins"),
    several: gettext("It's a tie"),
  });
  one(".winner").hidden = false;
  showTable("", []);
}

/** @type {(rows: import("./scene.js").Row[], heat: {through: number[], next: string}) => void} */
function showWhoGoesThrough(rows, { through, next }) {
  const finalists = rows.filter(({ entrant }) => through.includes(entrant));
  const words = {
    one: gettext("%(name)s is through to the final"),
    several: gettext("Through to the final"),
  };
  crown(
    finalists.map((row) => ({ ...row, rank: 1 })),
    "",
    words,
  );
  buildPodium([]);
  explain(next);
  one(".winning-score small").setAttribute("translate", "no");
  one(".winner").hidden = false;
  showTable("", []);
}

/** @type {(title: string, rows: import("./ranking.js").Line[]) => void} */
function showTable(title, rows) {
  const shown = topOf(rows);
  const count = rows.length - shown.length;
  setText(one("#tonight h2"), title);
  one("#tonight").hidden = !rows.length;
  one(".winners").classList.toggle("beside-table", rows.length > 0);
  table.show(shown);
  const more = ngettext("and %(count)s more", "and %(count)s more", count);
  show("more", count > 0 ? interpolate(more, { count }, true) : "");
  fitAll(one(".winners"));
}

/** @type {(rows: TableRow[], tieBreak: string, season: ClubDetail["season"]) => void} */
export function showNightsWinner(rows, tieBreak, season) {
  // The night has a podium of its own to raise.
  if (!one(".winner").classList.contains("of-the-night")) podium.textContent = "";
  const points = rows.length ? rows[0].points : 0;
  const figure = ngettext("%(points)s point", "%(points)s points", points);
  crown(rows, interpolate(figure, { points: grouped(points) }, true), {
    one: gettext("%(name)s wins the night"),
    several: gettext("The night is shared"),
  });
  explain(tieBreak);
  if (!rows.length)
    setText(one(".winner h2"), gettext("No contest was finished, so the night has no winner."));
  one(".winner").classList.toggle("of-the-night", rows.length > 0);
  one(".winner").hidden = rows === UNKNOWN;
  showTable(season ? season.title : "", season ? season.rows : []);
}
