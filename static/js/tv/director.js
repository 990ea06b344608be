/** @import { Scene } from "./scene.js" */

import { one, setText, show } from "../dom.js";
import { Finale } from "../finale.js";
import { fit, fitAll } from "../fit.js";
import { showNightsWinner, showWinner } from "./winners.js";
import { momentBetween } from "./moments.js";
import { RaceView } from "./race.js";
import { RowList, lineOf } from "./ranking.js";
import { hasBegun, sceneOf } from "./scene.js";
import { Speaker } from "./speaker.js";
import { Status } from "./status.js";

const RESULT_SHOWN_MS = 3000;
// Shorter, so that the finale keeps step with the tablet's.
const LAST_RESULT_SHOWN_MS = 1800;

/** Decides what is on the screen: the race, a turn's result, the finale, or the night's end. */
export class Director {
  /** @param {Record<string, ScreenGame>} games */
  constructor(games) {
    this.games = games;
    this.speaker = new Speaker(one("#sound"));
    this.race = new RaceView(Object.values(games)[0].geometry);
    this.status = new Status(this.speaker);
    this.ranking = new RowList(one("#ranking"));
    this.finale = new Finale(
      document.body,
      ({ kind }) => kind !== "end" && this.speaker.play(kind),
    );
    /** @type {Standings | null} The last heard, and those on show, which may lag by a result. */
    this.latest = null;
    /** @type {Standings | null} */
    this.shown = null;
    /** @type {ScreenState | null} The last frame heard, of any turn. */
    this.state = null;
    /** @type {Scene | null} */
    this.scene = null;
    this.lingering = 0;
  }

  /** What comes next is the present, and not something that has just happened. */
  startAfresh() {
    this.stopLingering();
    this.status.clear();
    this.finale.end();
    this.shown = this.state = this.scene = null;
  }

  /** @param {Standings} message */
  hearStandings(message) {
    if (message.detail.ended) return this.endNight(message.detail.table, message.detail.tie_break);
    if (!message.detail.contest) return this.waitForContest();
    this.latest = message;
    const { scene } = this;
    const shownFor = message.finished ? LAST_RESULT_SHOWN_MS : RESULT_SHOWN_MS;
    const hasEnded =
      scene && scene.state && hasBegun(scene.state) && scene.detail.turn !== message.detail.turn;
    if (hasEnded) this.lingering = this.lingering || setTimeout(() => this.moveOn(), shownFor);
    else this.moveOn();
  }

  /** @param {ScreenState} state */
  hearState(state) {
    this.state = state;
    if (!this.shown) return;
    if (state.turn === this.shown.detail.turn) this.drawRace(this.shown);
    else if (this.lingering && (state.phase === "countdown" || state.phase === "playing"))
      this.moveOn();
  }

  /**
   * @param {TableRow[]} table Empty if there is no winner, or none that may still be shown.
   * @param {string} [tieBreak]
   */
  endNight(table, tieBreak = "") {
    const witnessed = this.shown !== null;
    this.startAfresh();
    document.body.dataset.view = "closed";
    show("title", gettext("The night is over"));
    show("invitation", gettext("Results and replays"));
    one("#next-player").hidden = true;
    showNightsWinner(table, tieBreak);
    this.ranking.show([]);
    this.ranking.show(table);
    fitAll();
    if (table.length && witnessed) this.speaker.play("winner");
  }

  /** @private */
  waitForContest() {
    this.startAfresh();
    document.body.dataset.view = "waiting";
    show("title", gettext("Waiting for the next contest"));
  }

  /** @private */
  stopLingering() {
    clearTimeout(this.lingering);
    this.lingering = 0;
  }

  /** @private */
  moveOn() {
    const [before, now] = [this.shown, this.latest];
    if (!now) return;
    const { detail, finished } = now;
    this.stopLingering();
    this.shown = now;
    if (!before || before.detail.turn !== detail.turn) this.status.clear();
    document.body.dataset.look = this.games[detail.game].look;
    document.body.dataset.view = finished ? "finished" : "playing";
    show("title", titleOf(now));
    show("invitation", finished ? gettext("Results and replays") : gettext("Watch along"));
    setText(one("#next-player bdi"), detail.next_player || "");
    one("#next-player").hidden = !detail.next_player;
    fit(one("#next-player .fit"));

    if (finished) {
      const scene = (this.scene = sceneOf(now, null));
      this.ranking.show(scene.rows.map((row) => lineOf(row, null)));
      showWinner(scene);
      const justNow = before && !before.finished && before.detail.contest === detail.contest;
      if (justNow) this.finale.play();
    } else {
      this.finale.end();
      this.race.changeGame(this.games[detail.game].geometry);
      this.drawRace(now);
    }
    fitAll();
  }

  /**
   * @private
   * @param {Standings} standings
   */
  drawRace(standings) {
    const { state, scene: before } = this;
    const scene = sceneOf(standings, state && state.turn === standings.detail.turn ? state : null);
    this.scene = scene;
    this.race.draw(scene);
    const isOver = Boolean(scene.state && scene.state.phase === "over");
    this.ranking.show(
      scene.rows.map((row) => lineOf({ ...row, live: row.live && !isOver }, standings.up_next)),
    );
    this.status.draw(scene);
    const moment = before && momentBetween(before, scene);
    if (moment) this.status.tell(moment);
    else if (before && before.state && scene.state && scene.state.placed > before.state.placed) {
      this.speaker.play(scene.state.cleared.length ? "clear" : "lock");
    }
  }
}

/** @param {Standings} standings */
function titleOf({ detail, finished }) {
  const leftOut = detail.left_out.map((round) =>
    interpolate(gettext("%(round)s left out"), { round }, true),
  );
  const stage = finished ? gettext("Final results") : detail.stage;
  return [detail.title, stage, ...leftOut].filter(Boolean).join(" · ");
}
