// Reveals a contest's places from last to first, and then its winner. Old televisions load this too.

import { all } from "./dom.js";

const PLACE_MS = 1700;
const DRUM_ROLL_MS = 2400;
const APPLAUSE_MS = 2500;

/** @typedef {{wait: number, kind: "place" | "winner" | "end", rank: number}} Step */

/**
 * Those who tied are shown together, and first place comes with the winner.
 * @param {number[]} ranks
 * @returns {Step[]}
 */
export function finaleSteps(ranks) {
  if (!ranks.length) return [];
  const behind = Array.from(new Set(ranks)).filter((rank) => rank > 1);
  /** @type {Step[]} */
  const places = behind
    .sort((a, b) => b - a)
    .map((rank) => ({ wait: PLACE_MS, kind: "place", rank }));
  return places.concat(
    { wait: DRUM_ROLL_MS, kind: "winner", rank: 1 },
    { wait: APPLAUSE_MS, kind: "end", rank: 0 },
  );
}

export class Finale {
  /**
   * @param {HTMLElement} root Has the ranked rows, in `#ranking`, and buttons that skip.
   * @param {(step: Step) => void} [onStep]
   */
  constructor(root, onStep = () => {}) {
    this.root = root;
    this.onStep = onStep;
    this.timer = 0;
    for (const button of all("[data-skip]", root)) button.onclick = () => this.end();
  }

  play() {
    const ranks = this.rows().map((row) => Number(row.dataset.rank));
    this.end();
    this.goOn(finaleSteps(ranks.filter(Boolean)));
  }

  /** Shows everything, as it is to stay. */
  end() {
    clearTimeout(this.timer);
    this.showDownTo(0);
  }

  /** @private */
  rows() {
    return all("#ranking [data-rank]", this.root);
  }

  /**
   * @private
   * @param {Step[]} steps
   * @param {number} shown The best rank that is on show so far.
   */
  goOn([step, ...later], shown = Infinity) {
    this.showDownTo(step ? shown : 0);
    if (!step) return;
    this.timer = setTimeout(() => {
      this.onStep(step);
      this.goOn(later, step.rank);
    }, step.wait);
  }

  /**
   * @private
   * @param {number} rank 0 once it is all over.
   */
  showDownTo(rank) {
    for (const row of this.rows()) row.classList.toggle("veiled", Number(row.dataset.rank) < rank);
    for (const button of all("[data-skip]", this.root)) button.hidden = !rank;
    this.root.dataset.finale = rank > 1 ? "places" : rank ? "winner" : "";
  }
}
