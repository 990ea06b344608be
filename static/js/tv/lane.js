/** @import { Row } from "./scene.js" */

import { BoardView } from "../board/view.js";
import { dropConfetti } from "../board/confetti.js";
import { grouped, one, setText } from "../browser/dom.js";
import { fitAll } from "../text/fit.js";
import { say } from "../text/sentences.js";

/** A player, their total and their well. */
export class Lane {
  /**
   * @param {HTMLElement} root
   * @param {Geometry} geometry
   */
  constructor(root, geometry) {
    this.root = root;
    this.well = one(".well", root);
    this.board = new BoardView(root, geometry);
    /** @type {Frame | null | undefined} */
    this.frame = undefined;
    this.painted = this.cover = this.name = this.fitted = "";
  }

  /**
   * @param {Pick<Row, "name" | "badge"> | undefined} who
   * @param {number | null} total
   * @param {string} note
   */
  label(who, total, note) {
    const name = who ? who.name : "";
    // The next frame does not follow on from another player's.
    if (name !== this.name) [this.board.frame, this.frame, this.painted] = [null, undefined, ""];
    this.name = name;
    const classes = `lane ${who ? who.badge : "empty"}`;
    if (this.root.className !== classes) this.root.className = classes;
    const [heading, points] = [one(".who", this.root), one(".total", this.root)];
    setText(one("bdi", heading), name);
    setText(one("span", points), total === null ? "" : grouped(total));
    setText(one("small", points), note);
    // Where they share a line, a longer total leaves the name less room.
    const fitted = `${heading.textContent} ${(points.textContent || "").length}`;
    if (fitted !== this.fitted) fitAll(heading);
    this.fitted = fitted;
  }

  /** @param {Geometry} geometry */
  changeGame(geometry) {
    this.board.geometry = geometry;
    this.board.refit();
  }

  /**
   * @param {Frame | null} frame
   * @param {string} cover Shown in the frame's place. It may name the player, as `%(name)s`.
   */
  paint(frame, cover) {
    const words = cover && interpolate(cover, { name: this.name }, true);
    if (frame === this.frame && words === this.cover) return;
    if (words !== this.cover) say(one(".cover", this.root), cover, { name: this.name });
    [this.frame, this.cover] = [frame, words];
    // Most frames move only one of the boards.
    const painted = JSON.stringify(frame && !cover && [frame.board, frame.active, frame.placed]);
    if (painted !== this.painted) this.board.show(frame, { concealed: Boolean(cover) });
    this.painted = painted;
  }

  /**
   * Shows at the well what a step of play has cleared.
   * @param {Frame} before
   * @param {Frame} after
   * @param {number} [fewestRows]
   */
  callOut(before, after, fewestRows = 1) {
    if (after.cleared.length < fewestRows || !this.board.callOutClear(before, after)) return;
    if (after.cleared.length === 4) this.celebrate();
  }

  celebrate() {
    if (!this.well.querySelector(".confetti")) dropConfetti(this.well, 14, 400);
  }
}
