import { grouped, one, setSentence, setText, show, verbatim } from "../dom.js";
import { fitAll } from "../fit.js";
import { RowList } from "./ranking.js";

// More than this could not be read from a sofa. The results page has them all.
const MOST_TABLE_ROWS = 6;

const table = new RowList(one("#tonight ol"));

/**
 * @param {{rank: number | null, name: string, badge: string}[]} rows
 * @param {string} figure
 * @param {{one: string, several: string}} words
 */
function crown(rows, figure, words) {
  const winners = rows.filter(({ rank }) => rank === 1);
  const [badges, tied] = [one(".winner .badges"), one(".winner .tied")];
  badges.textContent = tied.textContent = "";
  for (const { name, badge } of winners) {
    badges.appendChild(document.createElement("span")).className = `badge ${badge}`;
    if (winners.length > 1) tied.append(verbatim(name));
  }
  const heading = [gettext("No turn was played"), words.one][winners.length] || words.several;
  setSentence(one(".winner h2"), heading, { name: winners.length ? winners[0].name : "" });
  one(".winning-score").textContent = winners.length ? figure : "";
}

/** @param {import("./scene.js").Scene} scene */
export function showWinner({ rows, detail }) {
  crown(rows, grouped(rows[0].score || 0), {
    one: gettext("%(name)s wins"),
    several: gettext("It's a tie"),
  });
  one(".winner").hidden = false;
  showTable(gettext("The night so far"), detail.table);
}

/** @type {(title: string, rows: import("./ranking.js").Line[]) => void} */
function showTable(title, rows) {
  const count = rows.length - MOST_TABLE_ROWS;
  setText(one("#tonight h2"), title);
  one("#tonight").hidden = !rows.length;
  one(".winners").classList.toggle("beside-table", rows.length > 0);
  table.show(rows.slice(0, MOST_TABLE_ROWS));
  const more = ngettext("and %(count)s more", "and %(count)s more", count);
  show("more", count > 0 ? interpolate(more, { count }, true) : "");
  fitAll(one(".winners"));
}

/** @type {(rows: TableRow[], tieBreak: string, season: ClubDetail["season"]) => void} */
export function showNightsWinner(rows, tieBreak, season) {
  const points = rows.length ? rows[0].points : 0;
  const figure = ngettext("%(points)s point", "%(points)s points", points);
  crown(rows, interpolate(figure, { points: grouped(points) }, true), {
    one: gettext("%(name)s wins the night"),
    several: gettext("The night is shared"),
  });
  setText(one(".winning-score").appendChild(document.createElement("small")), tieBreak);
  one(".winner").hidden = !rows.length;
  showTable(season ? season.title : "", season ? season.rows : []);
}
