/** @import { Row } from "./scene.js" */

import { BoardView } from "../board/view.js";
import { grouped, one, setText } from "../dom.js";
import { fitAll } from "../fit.js";

/** A player, their total and their well. */
export class Lane {
  /**
   * @param {HTMLElement} root
   * @param {Geometry} geometry
   */
  constructor(root, geometry) {
    this.root = root;
    this.board = new BoardView(root, geometry);
    /** @type {Frame | null | undefined} */
    this.frame = undefined;
    this.painted = this.cover = "";
  }

  /**
   * @param {Row | undefined} who
   * @param {number | null} total
   * @param {string} note
   */
  label(who, total, note) {
    const name = who ? who.name : "";
    const classes = `lane ${who ? who.badge : "empty"}`;
    if (this.root.className !== classes) this.root.className = classes;
    if (one("bdi", this.root).textContent !== name) {
      setText(one("bdi", this.root), name);
      fitAll(this.root);
    }
    setText(one(".total span", this.root), total === null ? "" : grouped(total));
    setText(one(".total small", this.root), note);
  }

  /** @param {Geometry} geometry */
  changeGame(geometry) {
    this.board.geometry = geometry;
    this.board.refit();
  }

  /**
   * @param {Frame | null} frame
   * @param {string} cover Shown in the frame's place.
   */
  paint(frame, cover) {
    if (frame === this.frame && cover === this.cover) return;
    [this.frame, this.cover] = [frame, cover];
    setText(one(".cover", this.root), cover);
    // Most frames move only one of the boards.
    const painted = JSON.stringify(frame && !cover && [frame.board, frame.active, frame.placed]);
    if (painted !== this.painted) this.board.show(frame, { concealed: Boolean(cover) });
    this.painted = painted;
  }
}
