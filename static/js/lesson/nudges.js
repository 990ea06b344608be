// Notices a player who has not found Drop, or who has found nothing else. Nothing here draws.

const IN_A_ROW = 3;
const SHOWN_FOR_PIECES = 2;
const MOST_TIMES = 2;

/** @typedef {"let_fall" | "unsteered"} Nudge */

/** @type {Record<Nudge, Action[]>} The actions that end each nudge. */
const CURES = {
  let_fall: ["hard_drop", "soft_drop"],
  unsteered: ["left", "right", "rotate_cw", "rotate_ccw"],
};

export class Nudges {
  /** @param {Partial<Record<Nudge, number>>} given Times each was shown. Updated in place. */
  constructor(given) {
    this.given = given;
    /** @type {Nudge | null} */
    this.current = null;
    /** @type {Action[]} The actions on the piece in the air. */
    this.actions = [];
    this.runs = { let_fall: 0, unsteered: 0 };
    this.piecesLeft = 0;
  }

  /** @param {Action} action */
  acted(action) {
    this.actions.push(action);
    if (this.current && CURES[this.current].includes(action)) this.current = null;
  }

  landed() {
    const actions = this.actions.splice(0);
    /** @param {Nudge} nudge */
    const lacks = (nudge) => !actions.some((action) => CURES[nudge].includes(action));
    if (this.current) {
      if (--this.piecesLeft === 0) this.current = null;
      return;
    }
    const seen = {
      let_fall: lacks("let_fall"),
      unsteered: lacks("unsteered") && actions.includes("hard_drop"),
    };
    for (const nudge of /** @type {Nudge[]} */ (Object.keys(seen))) {
      this.runs[nudge] = seen[nudge] ? this.runs[nudge] + 1 : 0;
      const times = this.given[nudge] ?? 0;
      if (this.runs[nudge] < IN_A_ROW || times >= MOST_TIMES) continue;
      this.given[nudge] = times + 1;
      this.runs[nudge] = 0;
      this.current = nudge;
      this.piecesLeft = SHOWN_FOR_PIECES;
    }
  }
}
