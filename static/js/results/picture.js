// Draws the table beside each "Save a picture" button as a PNG, here in the browser.

import { COLUMNS, ROWS } from "../board/draw.js";
import { localeForDates } from "../text/dates.js";
import { all, one } from "../browser/dom.js";
import { Drawing, token } from "./drawing.js";

const [WIDTH, MARGIN, HEAD, ROW, LINE, GAP] = [1080, 60, 360, 132, 42, 12];
const [INSIDE, TOTALS_END] = [WIDTH - 2 * MARGIN, WIDTH - MARGIN - 28];
const [MOST_WELLS_ACROSS, LARGEST_CELL, OVER_A_WELL] = [8, 20, 72];

/** @param {Element[]} elements */
const textOf = (elements) =>
  elements.map((element) => element.textContent?.replace(/\s+/g, " ").trim()).join(" · ");

/** @param {HTMLElement} owner A player's row, or a party's round with its winners as its stars. */
function wellOf(owner) {
  const { well = "", wellLook: look = "", challenge } = owner.dataset;
  const stars = challenge ? all("[data-star]", owner) : [owner];
  const names = stars.map((star) => all("bdi", star)[0] ?? star);
  const [badge] = stars.length === 1 ? all(".badge", stars[0]) : [];
  const title = textOf(all("[data-title]", owner));
  return { rows: well.split(" "), look, challenge, name: textOf(names), badge, title };
}

/** @param {number} count */
function gridFor(count) {
  // Seven or eight get two rows, in which their names can be read.
  const across = count === 7 || count === 8 ? 4 : Math.min(count, MOST_WELLS_ACROSS);
  const cell = Math.min(LARGEST_CELL, Math.floor(INSIDE / across / (COLUMNS + 1.8)));
  const down = OVER_A_WELL + ROWS * cell + 2 * GAP;
  return { across, cell, down, height: count && Math.ceil(count / across) * down };
}

/** @type {(picture: Drawing, wells: ReturnType<typeof wellOf>[], head: number) => void} */
function drawWells(picture, wells, head) {
  const { across, cell, down } = gridFor(wells.length);
  const width = Math.min(INSIDE / across, (COLUMNS + 4) * cell);
  wells.forEach(({ rows, name, badge, title, ...looks }, place) => {
    const middle = WIDTH / 2 + ((place % across) + 0.5 - across / 2) * width;
    const top = head + Math.floor(place / across) * down;
    const edge = badge ? token("player", badge) : token("gold");
    const line = { x: middle, room: width - GAP, align: /** @type {const} */ ("center") };
    if (title) picture.write(title, { ...line, y: top + 10, size: 26 });
    else picture.badge(badge, middle - 14, top - 4, 28);
    picture.write(name, { ...line, y: top + 46, size: 30, colour: edge });
    const x = middle - (COLUMNS * cell) / 2;
    picture.well(rows, { x, y: top + OVER_A_WELL, cell, edge, ...looks });
  });
}

/** @param {HTMLElement} row */
const linesOf = (row) =>
  [".who .tag", ".award > *", ".sum"].map((part) => textOf(all(part, row))).filter(Boolean);

/** @param {HTMLElement} row */
const heightOf = (row) => ROW + (linesOf(row).length - 1) * LINE;

/** @type {(picture: Drawing, row: HTMLElement, top: number) => void} */
function drawRow(picture, row, top) {
  const [y, badge] = [top + 46, one(".badge", row)];
  const colour = token(row.dataset.rank === "1" ? "gold" : "ink");
  const large = { y, size: 52, colour };
  picture.box(token("surface"), MARGIN, top, INSIDE, heightOf(row));
  picture.box(token("player", badge), MARGIN, top, 10, heightOf(row));
  const rank = textOf(all(".rank", row));
  picture.write(rank, { ...large, x: 116, room: 64, align: "center", font: "blocks" });
  picture.badge(badge, 166, y - 28, 52);
  picture.write(textOf(all("bdi", row)), { ...large, x: 240, room: 530 });
  picture.write(textOf(all(".total", row)), { ...large, x: TOTALS_END, room: 200, align: "right" });
  const small = { x: 240, size: 30, room: 750, colour: token("muted") };
  linesOf(row).forEach((text, line) => picture.write(text, { ...small, y: y + 54 + line * LINE }));
}

/**
 * The picture's headline. Until the night is over, its table has a leader and no winner.
 * @type {(section: HTMLElement, winners: Element[]) => string}
 */
function headline({ dataset }, winners) {
  const name = textOf(winners);
  if (winners.length !== 1 || !("won" in dataset)) return name;
  const words =
    dataset.picture === "night" ? gettext("%(name)s wins the night") : gettext("%(name)s wins");
  return interpolate(words, { name }, true);
}

/**
 * What goes under the headline: that it is a tie, or what has broken one.
 * @type {(section: HTMLElement, winners: Element[]) => string}
 */
function verdict(section, winners) {
  if (winners.length > 1 && "won" in section.dataset) return gettext("It's a tie");
  return section.dataset.tieBreak ?? one("table", section).dataset.tieBreak ?? "";
}

/** @type {(section: HTMLElement, when: Date) => HTMLCanvasElement} */
function draw(section, when) {
  const table = one("table", section);
  const [teams, rows] = [all(".teams li", section), all("tbody tr", table)];
  const winners = rows.filter((row) => row.dataset.rank === "1").flatMap((row) => all("bdi", row));
  const wells = all("[data-well]", section).map(wellOf);
  const underHeadline = verdict(section, winners);
  const head = HEAD + (underHeadline ? LINE + GAP : 0);
  let top = head + gridFor(wells.length).height + LINE;
  const rowsEnd = [...teams, ...rows].reduce((sum, row) => sum + heightOf(row) + GAP, top);
  const height = rowsEnd + (teams.length ? LINE : 0) + 2 * MARGIN;
  const picture = new Drawing(WIDTH, height);
  const across = { x: WIDTH / 2, room: INSIDE, align: /** @type {const} */ ("center") };
  const colour = token("muted");
  const wordmark = /** @type {HTMLImageElement} */ (one(".wordmark"));
  picture.pen.drawImage(wordmark, (WIDTH - wordmark.naturalWidth) / 2, 50);
  picture.write(textOf(all("[data-picture-title]", section)), {
    ...across,
    y: 155,
    size: 38,
    colour,
  });
  const gold = { colour: token("gold"), font: /** @type {const} */ ("blocks") };
  picture.write(headline(section, winners), { ...across, y: 255, size: 120, ...gold });
  picture.write(underHeadline, { ...across, y: HEAD - GAP, size: 42 });
  drawWells(picture, wells, head);
  const labels = { y: top - 26, size: 28, room: 200, colour };
  const total = textOf(all("thead th", table).slice(-1));
  picture.write(total, { ...labels, x: TOTALS_END, align: "right" });
  picture.write(textOf(all("[data-picture-note]", section)), { ...labels, x: MARGIN, room: 720 });
  for (const row of [...teams, ...rows]) {
    if (teams.length && row === rows[0]) top += LINE;
    drawRow(picture, row, top);
    top += heightOf(row) + GAP;
  }
  const date = when.toLocaleDateString(localeForDates(), { dateStyle: "long" });
  picture.write(date, { ...across, y: height - MARGIN, size: 30, colour });
  return picture.canvas;
}

/** @param {HTMLElement} button */
export function offerPicture(button) {
  const section = /** @type {HTMLElement} */ (button.closest("[data-picture]"));
  const when = new Date(button.dataset.savesPicture ?? "");
  const day = [when.getFullYear(), when.getMonth() + 1, when.getDate()]
    .map((part) => String(part).padStart(2, "0"))
    .join("-");
  const download = `blockfall-${day}-${section.dataset.picture}.png`;
  button.hidden = false;
  button.onclick = () => {
    const href = draw(section, when).toDataURL("image/png");
    Object.assign(document.createElement("a"), { href, download }).click();
  };
}
