import { all, one, setSentence, setText, stamp } from "../dom.js";

/** @param {TableRow[]} table Empty unless a contest has just finished that was not the first. */
export function showTable(table) {
  const list = one("#tonight ol");
  one("#tonight").hidden = !table.length;
  for (const row of all("li", list)) row.remove();
  const columns = table.length > 24 ? 4 : table.length > 8 ? 3 : 2;
  list.style.setProperty("--columns", String(columns));
  list.style.setProperty("--rows", String(Math.ceil(table.length / columns)));
  for (const { rank, name, points } of table) {
    const row = list.appendChild(stamp("#table-row"));
    row.dataset.rank = String(rank);
    setText(one(".rank", row), rank);
    setText(one("bdi", row), name);
    setText(one(".points", row), points);
  }
  // For when the night is ended, and the server has no more to say.
  const winners = table.filter(({ rank }) => rank === 1).map(({ name }) => name);
  const words = ngettext("%(names)s won the night", "%(names)s share the night", winners.length);
  setSentence(one("#night-winner"), winners.length ? words : "", { names: winners.join(" · ") });
}
