// Draws the table beside each "Save a picture" button as a PNG, here in the browser.

import { all, localeForDates, one } from "../dom.js";

const [WIDTH, MARGIN, HEAD, ROW, LINE, GAP] = [1080, 60, 300, 132, 42, 12];
const TOTALS_END = WIDTH - MARGIN - 28;
const [NIGHT, CARD, INK, MUTED, GOLD] = ["#0d0e1d", "#1f2140", "#f6f6ff", "#b9bbd8", "#ffd23f"];

/** @param {Element[]} elements */
const textOf = (elements) =>
  elements.map((element) => element.textContent?.replace(/\s+/g, " ").trim()).join(" · ");

class Picture {
  /**
   * @param {number} rows
   * @param {number} rowHeight
   */
  constructor(rows, rowHeight) {
    this.rowHeight = rowHeight;
    this.canvas = document.createElement("canvas");
    this.canvas.width = WIDTH;
    this.canvas.height = HEAD + rows * (rowHeight + GAP) + 2 * MARGIN;
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.pen.textBaseline = "middle";
    this.box(NIGHT, 0, 0, WIDTH, this.canvas.height);
  }

  /** @type {(colour: string, ...frame: [number, number, number, number]) => void} */
  box(colour, ...frame) {
    this.pen.fillStyle = colour;
    this.pen.fillRect(...frame);
  }

  /**
   * @param {string} text It is made smaller if it is wider than `room`.
   * @param {{x: number, y: number, size: number, room: number, colour?: string,
   *   align?: CanvasTextAlign}} where
   */
  write(text, { x, y, size, room, colour = INK, align = "left" }) {
    const { pen } = this;
    const font = getComputedStyle(document.body).fontFamily;
    pen.font = `700 ${size}px ${font}`;
    pen.font = `700 ${size * Math.min(1, room / pen.measureText(text).width)}px ${font}`;
    pen.fillStyle = colour;
    pen.textAlign = align;
    pen.fillText(text, x, y);
  }

  /** @type {(badge: Element, x: number, y: number, size: number) => void} */
  badge(badge, x, y, size) {
    const style = getComputedStyle(badge);
    const corners = style.getPropertyValue("--mark").matchAll(/([\d.]+)%\s+([\d.]+)%/g);
    this.pen.fillStyle = style.getPropertyValue("--player");
    this.pen.beginPath();
    for (const [, across, down] of corners) {
      this.pen.lineTo(x + (size * Number(across)) / 100, y + (size * Number(down)) / 100);
    }
    this.pen.fill();
  }

  /** @type {(row: HTMLElement, top: number) => void} */
  row(row, top) {
    const middle = top + ROW / 2;
    const [award, sum] = [textOf(all(".award > *", row)), textOf(all(".sum", row))];
    const colour = row.dataset.rank === "1" ? GOLD : INK;
    const y = award || sum ? middle - 22 : middle;
    this.box(CARD, MARGIN, top, WIDTH - 2 * MARGIN, this.rowHeight);
    this.write(textOf(all(".rank", row)), {
      x: 112,
      y: middle,
      size: 52,
      room: 70,
      colour,
      align: "center",
    });
    this.badge(one(".badge", row), 160, middle - 28, 56);
    this.write(textOf(all("bdi", row)), { x: 240, y, size: 50, room: 530, colour });
    this.write(textOf(all(".total", row)), {
      x: TOTALS_END,
      y,
      size: 52,
      room: 200,
      colour,
      align: "right",
    });
    const small = { x: 240, size: 30, room: 750, colour: MUTED };
    [award, sum]
      .filter(Boolean)
      .forEach((text, line) => this.write(text, { ...small, y: middle + 34 + line * LINE }));
  }
}

/**
 * The night's table only has a leader until the night is over.
 * @type {(section: HTMLElement, winners: Element[]) => string}
 */
function headline({ dataset }, winners) {
  const name = textOf(winners);
  if (winners.length !== 1 || !("won" in dataset)) return name;
  const words =
    dataset.picture === "night" ? gettext("%(name)s wins the night") : gettext("%(name)s wins");
  return interpolate(words, { name }, true);
}

/** @type {(section: HTMLElement, when: Date) => HTMLCanvasElement} */
function draw(section, when) {
  const table = one("table", section);
  const rows = all("tbody tr", table);
  const winners = rows.filter((row) => row.dataset.rank === "1").flatMap((row) => all("bdi", row));
  const rowHeight = section.querySelector("tbody .sum") ? ROW + LINE : ROW;
  const picture = new Picture(rows.length, rowHeight);
  const across = { x: WIDTH / 2, room: WIDTH - 2 * MARGIN, align: /** @type {const} */ ("center") };
  const date = when.toLocaleDateString(localeForDates(), { dateStyle: "long" });
  const title = textOf(all("[data-picture-title]", section));
  picture.write(title, { ...across, y: 70, size: 38, colour: MUTED });
  picture.write(headline(section, winners), { ...across, y: 165, size: 110, colour: GOLD });
  const labels = { y: HEAD - 26, size: 28, room: 200, colour: MUTED };
  const total = textOf(all("thead th", table).slice(-1));
  picture.write(total, { ...labels, x: TOTALS_END, align: "right" });
  picture.write(textOf(all("[data-picture-note]", section)), { ...labels, x: MARGIN, room: 720 });
  rows.forEach((row, place) => picture.row(row, HEAD + place * (rowHeight + GAP)));
  const y = picture.canvas.height - MARGIN;
  picture.write(`Blockfall · ${date}`, { ...across, y, size: 30, colour: MUTED });
  return picture.canvas;
}

for (const button of all("[data-saves-picture]")) {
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
