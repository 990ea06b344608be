// How a solo round compares with the player's others: while it is played, and when it is over.

import { all, grouped, one, setText } from "../browser/dom.js";
import { inPagesLanguage, isFromServer, keepTrying, request } from "../network/requests.js";
import { leadInWords } from "./lead.js";

const ANSWER_MS = 10000;

export class RaceAgainstBest {
  /** @param {Preferences} preferences */
  constructor(preferences) {
    this.preferences = preferences;
    /** Identifies the best that `scores` belong to. They are reused until it changes. */
    this.against = "";
    /** @type {number[]} Its score as each piece locked. */
    this.scores = [];
    /** @type {State | null} The state at the last lock, so that drop points do not flicker. */
    this.atLock = null;
  }

  /** @param {State} state */
  update(state) {
    const { session, placed, speed, steady, best } = state;
    const locked = session !== this.atLock?.session || placed !== this.atLock.placed;
    if (locked || state.phase === "over") this.atLock = state;
    const against = `${speed} ${steady} ${best}`;
    if (locked && placed && best && this.preferences.race_best && against !== this.against) {
      this.load(against, session);
    }
    this.show();
  }

  show() {
    if (!this.atLock) return;
    const { placed, score, phase, speed, steady, best } = this.atLock;
    const known = this.against === `${speed} ${steady} ${best}`;
    const theirs = known ? this.scores[Math.min(placed, this.scores.length) - 1] : undefined;
    const hidden = !this.preferences.race_best || phase === "over" || theirs === undefined;
    setText(one("#lead"), hidden ? "" : leadInWords(score - theirs));
    one("#lead").classList.toggle("ahead", !hidden && score > theirs);
  }

  /**
   * @private
   * @param {string} against
   * @param {string} session
   */
  async load(against, session) {
    [this.against, this.scores] = [against, []];
    const response = await request(`/me/${session}/best-scores.json`, ANSWER_MS);
    const scores = response?.ok ? await response.json().catch(() => null) : null;
    if (this.against !== against) return;
    if (scores) this.scores = scores;
    // The next piece tries again, unless the server has said that there is nothing to be had.
    else if (!response || response.status >= 500) this.against = "";
    this.show();
  }
}

/** @param {State} state The final state of a round. */
export function meaningOf({ score, best }) {
  if (!best) return score ? gettext("That is your score to beat.") : "";
  const words =
    score > best
      ? gettext("That is %(gap)s more than your old best.")
      : score === best
        ? gettext("That equals your best.")
        : gettext("Your best is %(best)s.");
  return interpolate(words, { gap: grouped(score - best), best: grouped(best) }, true);
}

/** @param {string | null} session The one that has just ended, or null to show none. */
export async function showSummary(session) {
  const place = one("#summary");
  place.textContent = one("#advice").textContent = "";
  place.dataset.session = session ?? "";
  Object.assign(one("#figures"), { hidden: !session, open: false });
  const isWanted = () => place.dataset.session === session;
  const markup = await keepTrying(async () => {
    const response = await request(inPagesLanguage(`/me/${session}/summary/`), ANSWER_MS);
    if (!response || !isFromServer(response)) return null;
    return response.ok ? response.text().catch(() => null) : "";
  }, isWanted);
  if (!isWanted()) return;
  place.innerHTML = markup ?? "";
  one("#advice").append(...all(".advice", place));
}
