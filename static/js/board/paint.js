/** @typedef {CanvasRenderingContext2D} Pen */

/**
 * Each shape's mark, and stone's, in a 100-unit square, so that none is told by colour alone.
 * @type {Record<Shape | "X", string>}
 */
const MARKS = {
  I: "M32 50H68",
  J: "M50 44a6 6 0 1 0 .1 0z",
  L: "M50 32a18 18 0 1 0 .1 0z",
  O: "M34 34H66V66H34z",
  S: "M35 65L65 35",
  T: "M50 32V68M32 50H68",
  Z: "M32 60L50 38L68 60",
  X: "M24 34L40 42M60 30L72 44M44 68L64 64",
};

/** A canvas with exactly one pixel for each of the screen's, and colours from its CSS. */
export class Surface {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.pen = /** @type {Pen} */ (canvas.getContext("2d"));
    this.style = getComputedStyle(canvas);
    /** @type {Map<string, HTMLCanvasElement>} */
    this.tiles = new Map();
    /** @type {Record<string, string>} Cached, since reading one recomputes every style. */
    this.colours = {};
  }

  /** Resizes the canvas and clears its caches. Call when its size or colours may have changed. */
  refit() {
    const { width, height } = this.canvas.getBoundingClientRect();
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
    this.tiles.clear();
    this.colours = {};
  }

  /** @param {string} name */
  css(name) {
    const { colours, style } = this;
    if (!(name in colours)) colours[name] = style.getPropertyValue(`--${name}`).trim();
    return colours[name];
  }

  clear() {
    this.pen.clearRect(0, 0, this.canvas.width, this.canvas.height);
  }

  /**
   * @param {Shape} shape
   * @param {number} left
   * @param {number} top
   * @param {number} size
   * @param {boolean} [outline]
   */
  cell(shape, left, top, size, outline = false) {
    if (size < 1) return;
    const key = `${shape}${outline}`;
    const tile = this.tiles.get(key) || this.makeTile(shape, Math.floor(size), outline);
    this.tiles.set(key, tile);
    this.pen.drawImage(tile, Math.round(left), Math.round(top));
  }

  /**
   * @private
   * @param {Shape} shape
   * @param {number} size
   * @param {boolean} outline
   */
  makeTile(shape, size, outline) {
    const tile = document.createElement("canvas");
    tile.width = tile.height = size;
    const pen = /** @type {Pen} */ (tile.getContext("2d"));
    const body = roundedSquare(outline ? 7 : 3, Number(this.css("cell-rounding")));
    pen.scale(size / 100, size / 100);
    pen.fillStyle = pen.strokeStyle = this.css(`shape-${shape.toLowerCase()}`);
    pen.lineWidth = 8;
    pen.lineCap = pen.lineJoin = "round";
    if (outline) {
      pen.stroke(body);
      pen.globalAlpha = 0.16;
      pen.fill(body);
      return tile;
    }
    pen.fill(body);
    pen.clip(body);
    pen.fillStyle = this.css("cell-light");
    pen.fillRect(0, 0, 100, 14);
    pen.fillStyle = this.css("cell-shade");
    pen.fillRect(0, 86, 100, 14);
    pen.strokeStyle = this.css("cell-mark");
    pen.lineWidth = shape === "J" ? 12 : 9;
    pen.stroke(new Path2D(MARKS[shape]));
    return tile;
  }
}

/**
 * @param {number} inset
 * @param {number} radius
 */
function roundedSquare(inset, radius) {
  const [near, far] = [inset, 100 - inset];
  const path = new Path2D();
  path.moveTo(50, near);
  path.arcTo(far, near, far, far, radius);
  path.arcTo(far, far, near, far, radius);
  path.arcTo(near, far, near, near, radius);
  path.arcTo(near, near, far, near, radius);
  path.closePath();
  return path;
}
