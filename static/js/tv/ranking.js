import { all, one, setText, stamp } from "../dom.js";

/**
 * Each row stays with its name and slides to its new place.
 * @type {Map<string, HTMLElement>}
 */
const rows = new Map();

/** @param {Standings} message */
export function showRanking({ standings, up_next: upNext, detail }) {
  const list = one("#ranking");
  const tops = new Map(Array.from(rows.values(), (row) => [row, row.offsetTop]));
  for (const row of rows.values()) row.remove();
  const earlier = new Map(rows);
  rows.clear();
  list.style.setProperty("--rows", String(Math.max(8, standings.length)));
  for (const [place, standing] of standings.entries()) {
    const { rank, name, score } = standing;
    const row = earlier.get(name) || stamp("#ranking-row");
    setText(one(".rank", row), rank === null ? "–" : rank);
    setText(one("bdi", row), name);
    setText(one(".points", row), score === null ? "–" : score);
    setText(one(".note", row), notesOn(standing, detail.rows[place]));
    row.dataset.rank = String(rank);
    row.classList.toggle("due", name === upNext);
    rows.set(name, list.appendChild(row));
  }
  for (const [row, top] of tops) slideFrom(row, top);
}

/**
 * What else it takes to explain a total and its rank.
 * @param {Standing} standing
 * @param {Standings["detail"]["rows"][number]} row
 */
function notesOn(standing, row) {
  const notes = row.withdrawn ? [gettext("withdrew")] : [];
  if (row.head_starts) {
    notes.push(interpolate(gettext("%(played)s + %(head_starts)s head start"), row, true));
  } else if (standing.head_start) {
    notes.push(interpolate(gettext("+%(head_start)s head start"), standing, true));
  }
  if (row.play_offs.length) {
    const scores = row.play_offs.join(", ");
    notes.push(interpolate(gettext("play-off %(scores)s"), { scores }, true));
  }
  return notes.join(" · ");
}

/**
 * @param {HTMLElement} row
 * @param {number} top
 */
function slideFrom(row, top) {
  row.style.transition = "none";
  row.style.transform = `translateY(${top - row.offsetTop}px)`;
  // Reading the layout makes the browser take that as the start of the transition.
  row.getBoundingClientRect();
  row.style.transition = row.style.transform = "";
}

/** @param {Standings} message */
export function showPodium({ standings, detail }) {
  for (const step of all("#podium > *")) step.remove();
  for (const { rank, score, names } of detail.podium) {
    const step = one("#podium").appendChild(stamp("#podium-step"));
    step.dataset.rank = String(rank);
    setText(one(".rank", step), rank);
    setText(one(".points", step), score);
    const list = one(".names", step);
    for (const name of names) {
      const item = list.appendChild(stamp("#podium-name"));
      const row = detail.rows[standings.findIndex((standing) => standing.name === name)];
      setText(one("bdi", item), name);
      setText(one("small", item), row.head_starts ? `${row.played} + ${row.head_starts}` : "");
    }
  }
}
