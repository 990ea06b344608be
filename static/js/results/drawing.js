// Draws the parts of a saved picture on a canvas, in the page's own colours and fonts.

import { COLUMNS, ROWS, drawStack } from "../board/draw.js";
import { Surface } from "../board/paint.js";

/** @type {(name: string, of?: Element) => string} */
export const token = (name, of = document.documentElement) =>
  getComputedStyle(of).getPropertyValue(`--${name}`).trim();

export class Drawing {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.canvas = Object.assign(document.createElement("canvas"), { width, height });
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.pen.textBaseline = "middle";
    const glow = this.pen.createRadialGradient(width / 2, 0, 0, width / 2, 0, width);
    glow.addColorStop(0, token("glow"));
    glow.addColorStop(1, token("page"));
    this.box(glow, 0, 0, width, height);
  }

  /** @type {(paint: string | CanvasGradient, ...frame: [number, number, number, number]) => void} */
  box(paint, ...frame) {
    this.pen.fillStyle = paint;
    this.pen.fillRect(...frame);
  }

  /**
   * @param {string} text It is made smaller if it is wider than `room`.
   * @param {{x: number, y: number, size: number, room: number, colour?: string,
   *   align?: CanvasTextAlign, font?: "text" | "blocks"}} where
   */
  write(text, { x, y, size, room, colour = token("ink"), align = "left", font = "text" }) {
    const { pen } = this;
    pen.font = `800 ${size}px ${token(font)}`;
    pen.font = `800 ${size * Math.min(1, room / pen.measureText(text).width)}px ${token(font)}`;
    pen.fillStyle = colour;
    pen.textAlign = align;
    pen.fillText(text, x, y);
  }

  /** @type {(badge: Element, x: number, y: number, size: number) => void} */
  badge(badge, x, y, size) {
    this.pen.fillStyle = token("player", badge);
    this.pen.beginPath();
    for (const [, across, down] of token("mark", badge).matchAll(/([\d.]+)%\s+([\d.]+)%/g)) {
      this.pen.lineTo(x + (size * Number(across)) / 100, y + (size * Number(down)) / 100);
    }
    this.pen.fill();
  }

  /**
   * @param {string[]} rows
   * @param {{x: number, y: number, cell: number, look: string, challenge?: string, edge: string}} where
   */
  well(rows, { x, y, cell, look, challenge, edge }) {
    const [width, height] = [COLUMNS * cell, ROWS * cell];
    const canvas = Object.assign(document.createElement("canvas"), { width, height, hidden: true });
    // It takes its colours from the style sheets, so it has to be in the page for a moment.
    document.body.appendChild(canvas).dataset.look = look;
    if (challenge) canvas.dataset.challenge = challenge;
    drawStack(new Surface(canvas), rows);
    this.box(edge, x - 4, y - 4, width + 8, height + 8);
    this.box(token("well", canvas), x, y, width, height);
    this.pen.drawImage(canvas, x, y);
    canvas.remove();
  }
}
