/** @import { Moment } from "./moments.js" */
/** @import { Scene } from "./scene.js" */

import { celebrateNight } from "../confetti.js";
import { one, setText, show } from "../dom.js";
import { Finale } from "../finale.js";
import { fit, fitAll } from "../fit.js";
import { onTheBeat } from "./beat.js";
import { showNightsWinner, showWinner } from "./winners.js";
import { momentBetween, stateIn } from "./moments.js";
import { moodOf } from "./mood.js";
import { RaceView } from "./race.js";
import { RowList, lineOf } from "./ranking.js";
import { hasBegun, sceneOf } from "./scene.js";
import { Speaker } from "./speaker.js";
import { Status } from "./status.js";
import { WellsView } from "./wells.js";

const RESULT_SHOWN_MS = 3000;
// Shorter, so that the finale keeps step with the tablet's.
const LAST_RESULT_SHOWN_MS = 1800;
const MOST_IN_A_COLUMN = 16;
const CELEBRATED = ["overtake", "leader", "record"];

/** Decides what is on the screen: the race, a turn's result, the finale, or the night's end. */
export class Director {
  /**
   * @param {Record<string, ScreenGame>} games
   * @param {string} highlightUrl
   */
  constructor(games, highlightUrl) {
    this.games = games;
    this.speaker = new Speaker(one("#sound"));
    this.race = new RaceView(Object.values(games)[0].geometry, highlightUrl);
    this.wells = new WellsView(one(".wells"), Object.values(games)[0].geometry);
    this.status = new Status(this.speaker, (moment) => {
      const lane = this.laneFor(moment);
      return lane && lane.well;
    });
    this.ranking = new RowList(one("#ranking"));
    this.finale = new Finale(
      document.body,
      ({ kind }) => kind !== "end" && this.speaker.play(kind),
    );
    /** @type {Standings | null} The last heard, and those on show, which may lag by a result. */
    this.latest = null;
    /** @type {Standings | null} */
    this.shown = null;
    /** @type {Map<number, ScreenState>} The last frame heard of each turn. */
    this.frames = new Map();
    /** @type {Scene | null} */
    this.scene = null;
    this.lingering = this.nextDrawing = this.nextFigures = 0;
  }

  /** What comes next is the present, and not something that has just happened. */
  startAfresh() {
    this.stopLingering();
    this.status.clear();
    this.finale.end();
    this.race.highlight.follow(null);
    this.frames.clear();
    this.shown = this.scene = null;
  }

  /** @param {Standings} message */
  hearStandings(message) {
    const { ended, table, tie_break: tieBreak, club } = message.detail;
    show("welcome", club ? club.welcome : "");
    if (ended) return this.endNight(table, tieBreak, club);
    if (!message.detail.contest) return this.waitForContest();
    this.latest = message;
    const { scene } = this;
    const shownFor = message.finished ? LAST_RESULT_SHOWN_MS : RESULT_SHOWN_MS;
    const wasInPlay = scene && scene.wells.some(({ state }) => state && hasBegun(state));
    const hasEnded = wasInPlay && !shareATurn(scene.detail, message.detail);
    if (hasEnded) this.lingering = this.lingering || setTimeout(() => this.moveOn(), shownFor);
    else this.moveOn();
  }

  /** The tablet's finale may begin while the last result is still on show here. */
  skipFinale() {
    if (this.lingering && this.latest && this.latest.finished) this.moveOn();
    this.finale.end();
  }

  /** @param {ScreenState} state */
  hearState(state) {
    this.frames.set(state.turn, state);
    if (!this.shown) return;
    const { wells } = this.shown.detail;
    if (!wells.some(({ turn }) => turn === state.turn)) {
      const running = state.phase === "countdown" || state.phase === "playing";
      if (this.lingering && running) this.moveOn();
    } else if (wells.length === 1) {
      this.drawPlay();
    } else {
      // Several frames come between two of the screen's own.
      this.nextDrawing = this.nextDrawing || requestAnimationFrame(() => this.drawPlay());
    }
  }

  /**
   * @param {TableRow[]} table Empty if there is no winner, or none that may still be shown.
   * @param {string} [tieBreak]
   * @param {ClubDetail | null} [club]
   */
  endNight(table, tieBreak = "", club = null) {
    const witnessed = this.shown !== null;
    this.startAfresh();
    this.setView("closed", 0, table.length);
    show("ranking-title", gettext("The final table"));
    show("title", gettext("The night is over"));
    show("invitation", gettext("Results and replays"));
    showNightsWinner(table, tieBreak, club && club.season);
    this.ranking.show([]);
    this.ranking.show(table);
    fitAll();
    if (!table.length || !witnessed) return;
    this.speaker.play("champion");
    celebrateNight();
  }

  /** @private */
  waitForContest() {
    this.startAfresh();
    this.setView("waiting", 0, 0);
    show("title", gettext("Waiting for the next contest"));
  }

  /**
   * @private
   * @type {(view: string, wells: number, rows: number) => void}
   */
  setView(view, wells, rows) {
    const { classList, dataset } = document.body;
    dataset.view = view;
    classList.toggle("together", wells > 1);
    classList.toggle("abreast", wells === 3 || wells === 4);
    classList.toggle("crowded", rows > MOST_IN_A_COLUMN);
    if (!wells) one("#next-player").hidden = true;
    if (wells !== 1) this.race.highlight.follow(null);
    // A screen that is left on after the night must not play to an empty room.
    if (!wells) this.speaker.accompany(view === "closed" ? null : "waiting", dataset.look || "");
  }

  /**
   * The lane at whose well something is told, unless it concerns the whole room.
   * @private
   * @param {Moment | null} moment
   */
  laneFor(moment) {
    const wells = this.scene ? this.scene.wells : [];
    if (wells.length === 1) return this.race.lanes[moment && moment.kind === "welcome" ? 1 : 0];
    return this.wells.lanes[wells.findIndex(({ player }) => moment && player.name === moment.name)];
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
    const isNewTurn = !before || !shareATurn(before.detail, detail);
    if (isNewTurn) this.status.clear();
    if (isNewTurn && before && detail.wells.some((well) => well.on_phone)) {
      this.speaker.play("call");
    }
    for (const turn of Array.from(this.frames.keys())) {
      const wasShown = before && before.detail.wells.some((well) => well.turn === turn);
      if (wasShown && !detail.wells.some((well) => well.turn === turn)) this.frames.delete(turn);
    }
    document.body.dataset.look = this.games[detail.game].look;
    this.setView(finished ? "finished" : "playing", detail.wells.length, 0);
    show("ranking-title", finished ? gettext("Final results") : gettext("Standings"));
    show("title", titleOf(now));
    show("invitation", detail.may_join ? gettext("Join in") : gettext("Watch along"));
    setText(one("#next-player bdi"), detail.next_player || "");
    one("#next-player").hidden = !detail.next_player;
    fit(one("#next-player .fit"));

    if (finished) {
      const scene = (this.scene = sceneOf(now, this.frames));
      this.drawFigures();
      showWinner(scene);
      const justNow = before && !before.finished && before.detail.contest === detail.contest;
      if (justNow) this.finale.play();
    } else {
      this.finale.end();
      const view = detail.wells.length > 1 ? this.wells : this.race;
      if (isNewTurn || before.detail.wells.length !== detail.wells.length) {
        view.changeGame(this.games[detail.game].geometry);
      }
      this.drawPlay();
      const words = detail.club && detail.club.welcome;
      const isFirstSight = !before && detail.rows.every((row) => row.played === null);
      if (words && isFirstSight && !this.frames.size) this.status.tell({ kind: "welcome", words });
    }
    fitAll();
  }

  /** @private */
  drawPlay() {
    this.nextDrawing = 0;
    const { shown, scene: before } = this;
    if (!shown || shown.finished) return;
    const scene = (this.scene = sceneOf(shown, this.frames));
    if (scene.wells.length > 1) {
      const phases = (/** @type {Scene} */ { wells }) =>
        wells.map((well) => well.state && `${well.state.phase} ${well.state.ready}`).join();
      const isNews = !before || before.detail !== scene.detail || phases(before) !== phases(scene);
      if (isNews) this.drawFigures();
      else this.nextFigures = this.nextFigures || onTheBeat(() => this.drawFigures());
      this.wells.paint(scene);
    } else {
      this.race.draw(scene);
      this.drawFigures();
    }
    this.speaker.accompany(moodOf(scene), this.games[scene.detail.game].look);
    if (before) this.tellOfStep(before, scene);
  }

  /**
   * @private
   * @type {(before: Scene, after: Scene) => void}
   */
  tellOfStep(before, after) {
    const moment = momentBetween(before, after);
    const alone = after.wells.length === 1;
    after.wells.forEach(({ turn, state }, place) => {
      const was = stateIn(before, turn);
      if (!was || !state || state.placed <= was.placed) return;
      (alone ? this.race : this.wells).lanes[place].callOut(was, state, alone ? 1 : 4);
      if (alone && !moment) this.speaker.play(state.cleared.length ? "clear" : "lock");
    });
    if (!moment) return;
    this.status.tell(moment);
    // In a group the lead changes too often for that.
    if (alone && CELEBRATED.includes(moment.kind)) this.race.lanes[0].celebrate();
  }

  /** @private */
  drawFigures() {
    const { scene } = this;
    clearTimeout(this.nextFigures);
    this.nextFigures = 0;
    if (!scene) return;
    this.ranking.show(scene.rows.map((row) => lineOf(row, scene)));
    if (scene.wells.length > 1) this.wells.label(scene);
    if (scene.wells.length) this.status.draw(scene);
  }
}

/** @type {(first: Standings["detail"], second: Standings["detail"]) => boolean} */
const shareATurn = (first, second) =>
  first.wells.some(({ turn }) => second.wells.some((well) => well.turn === turn));

/** @param {Standings} standings */
function titleOf({ detail, finished }) {
  const leftOut = detail.left_out.map((round) =>
    interpolate(gettext("%(round)s left out"), { round }, true),
  );
  const stage = finished ? gettext("Final results") : detail.stage;
  return [detail.title, stage, ...leftOut].filter(Boolean).join(" · ");
}
