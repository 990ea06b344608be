// Raises a contest's podium a step at a time, and then names its winner. The standings would give
// that away, so they come last.

import { celebrateContest } from "../board/confetti.js";
import { all } from "../browser/dom.js";

const PLACE_MS = 1000;
const DRUM_ROLL_MS = 1400;
const APPLAUSE_MS = 2000;

/** @typedef {() => void} Act Builds a podium. The teams' comes before the people's. */
/** @typedef {{wait: number, kind: "place" | "winner" | "end", rank: number}} Step */

/**
 * The finale's steps, lowest place first. First place comes with the winner.
 * @param {number[]} ranks Those that have a step.
 * @returns {Step[]}
 */
export function finaleSteps(ranks) {
  if (!ranks.length) return [];
  /** @type {Step[]} */
  const places = ranks
    .filter((rank) => rank > 1)
    .sort((a, b) => b - a)
    .map((rank) => ({ wait: PLACE_MS, kind: "place", rank }));
  return places.concat(
    { wait: DRUM_ROLL_MS, kind: "winner", rank: 1 },
    { wait: APPLAUSE_MS, kind: "end", rank: 0 },
  );
}

export class Finale {
  /**
   * @param {HTMLElement} root Has the podium, and buttons that skip.
   * @param {(step: Step) => void} onStep
   * @param {(isOn: boolean) => void} onSuspense Whether the winner has yet to be named.
   */
  constructor(root, onStep, onSuspense) {
    this.root = root;
    this.onStep = onStep;
    this.onSuspense = onSuspense;
    this.timer = this.rank = 0;
    /** @type {Act[]} The one that is on, and any that is to follow. */
    this.acts = [];
    for (const button of all("[data-skip]", root)) button.onclick = () => this.end();
  }

  /** @param {Act[]} acts */
  play(acts) {
    clearTimeout(this.timer);
    this.acts = acts;
    acts[0]();
    this.goOn(finaleSteps(this.steps().map((step) => Number(step.dataset.place))));
  }

  /** Skips to the finale's end, with everything shown. */
  end() {
    clearTimeout(this.timer);
    for (const act of this.acts.splice(0).slice(1)) act();
    this.showDownTo(0);
  }

  /** @param {Act[]} acts Replace the current ones, when the results change meanwhile. */
  keepUp(acts) {
    this.acts = acts.slice(-Math.max(1, this.acts.length));
    this.acts[0]();
    this.showDownTo(this.rank);
  }

  /** @private */
  steps() {
    return all(".podium [data-place]", this.root);
  }

  /**
   * @private
   * @param {Step[]} steps
   * @param {number} shown The best rank that is on show so far.
   */
  goOn([step, ...later], shown = Infinity) {
    if (!step && this.acts.length > 1) return this.play(this.acts.slice(1));
    this.showDownTo(step ? shown : 0);
    if (!step) return;
    this.timer = setTimeout(() => {
      this.onStep(step);
      if (step.kind === "winner") celebrateContest();
      this.goOn(later, step.rank);
    }, step.wait);
  }

  /**
   * @private
   * @param {number} rank 0 once it is all over.
   */
  showDownTo(rank) {
    this.rank = rank;
    this.onSuspense(rank > 1 || this.acts.length > 1);
    this.root.classList.toggle("teams-first", this.acts.length > 1);
    for (const step of this.steps())
      step.classList.toggle("veiled", Number(step.dataset.place) < rank);
    for (const button of all("[data-skip]", this.root)) button.hidden = !rank;
    this.root.dataset.finale = rank > 1 ? "places" : rank ? "winner" : "";
  }
}
