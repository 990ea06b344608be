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
  for (const { rank, name, score } of standings) {
    const row = earlier.get(name) || stamp("#ranking-row");
    setText(one(".rank", row), rank === null ? "–" : rank);
    setText(one("bdi", row), name);
    setText(one(".points", row), score === null ? "–" : score);
    setText(one(".note", row), detail.withdrawn.includes(name) ? gettext("withdrew") : "");
    row.dataset.rank = String(rank);
    row.classList.toggle("due", name === upNext);
    rows.set(name, list.appendChild(row));
  }
  for (const [row, top] of tops) slideFrom(row, top);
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
export function showPodium({ detail }) {
  for (const step of all("#podium > *")) step.remove();
  for (const { rank, score, names } of detail.podium) {
    const step = one("#podium").appendChild(stamp("#podium-step"));
    step.dataset.rank = String(rank);
    setText(one(".rank", step), rank);
    setText(one(".points", step), score);
    const list = one(".names", step);
    for (const name of names) setText(one("bdi", list.appendChild(stamp("#podium-name"))), name);
  }
}
