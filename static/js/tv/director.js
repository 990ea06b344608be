import { celebrateNight } from "../board/confetti.js";
import { one, show } from "../browser/dom.js";
import { fitAll } from "../text/fit.js";
import { onTheBeat } from "./beat.js";
import { Card } from "./card.js";
import { Finale } from "./finale.js";
import { tellOfFinale } from "./frame.js";
import { LivePlay } from "./live-play.js";
import { RowList } from "./ranking.js";
import { hasBegun, sceneOf, showsCard, topOf } from "./scene.js";
import { layOutForContest, layOutForNightsEnd, layOutForWaiting } from "./layout.js";
import { Speaker } from "./speaker.js";
import { showNightsWinner, showTeamsWinner, showWinner } from "./winners.js";

// A whole room gets ready, and then starts, in a burst of frames.
const BURST_MS = 50;
const RESULT_SHOWN_MS = 3000;
// Shorter, so that the finale keeps step with that on the host's device.
const LAST_RESULT_SHOWN_MS = 1800;

/**
 * Decides what the screen shows: a round's card, the race, a turn's result, the finale, or the
 * night's end.
 */
export class Director {
  /**
   * @param {Record<string, ScreenGame>} games
   */
  constructor(games) {
    this.games = games;
    this.speaker = new Speaker(one("#sound"));
    this.ranking = new RowList(one("#ranking"));
    this.play = new LivePlay(games, this.speaker, this.ranking);
    this.card = new Card(Object.values(games)[0].geometry, this.speaker, this.ranking);
    this.finale = new Finale(
      document.body,
      ({ kind }) => kind !== "end" && this.speaker.play(kind),
      tellOfFinale,
    );
    /** @type {Standings | null} The last standings heard. `shown` may lag behind by a result. */
    this.latest = null;
    /** @type {Standings | null} */
    this.shown = null;
    /** @type {Map<number, ScreenState>} The last frame heard of each turn. */
    this.frames = new Map();
    /** @type {number[]} The turns of a crowd whose wells are to be shown. */
    this.spotlight = [];
    this.lingering = this.nextDrawing = this.nextCard = 0;
    this.redraw = () => this.drawPlay();
    this.mode = "show";
    /** @type {string | null} The contest last heard of as unfinished, which is owed a finale. */
    this.underWay = null;
  }

  /** @param {string} mode While it is resting nobody sees the screen, so nothing is drawn. */
  setMode(mode) {
    const before = this.mode;
    this.mode = mode;
    if (mode === "resting") {
      this.finale.end();
      this.card.hide();
      this.speaker.accompany(null, "");
    } else if (mode !== before && this.latest) {
      this.play.clear();
      this.moveOn();
    }
  }

  /** Forgets what was shown, so that the next standings are not treated as news. */
  startAfresh() {
    this.stopLingering();
    this.play.clear();
    this.card.hide();
    this.finale.end();
    this.frames.clear();
    this.shown = this.latest = this.underWay = null;
  }

  /** @param {Standings} message */
  hearStandings(message) {
    const { ended, table, tie_break: tieBreak, club, teams_tonight: teams } = message.detail;
    show("welcome", club ? club.welcome : "");
    if (ended) return this.endNight(table, tieBreak, club, teams);
    if (!message.detail.contest) return this.waitForContest();
    this.latest = message;
    if (!message.finished) this.underWay = message.detail.contest;
    if (this.mode === "resting") return;
    const { scene } = this.play;
    const shownFor = message.finished ? LAST_RESULT_SHOWN_MS : RESULT_SHOWN_MS;
    const wasInPlay = scene && scene.wells.some(({ state }) => state && hasBegun(state));
    const hasEnded = wasInPlay && !shareATurn(scene.detail, message.detail);
    if (hasEnded) this.lingering = this.lingering || setTimeout(() => this.moveOn(), shownFor);
    else this.moveOn();
    if (hasEnded && message.finished) tellOfFinale(true);
  }

  /** Skips the finale, even while the last result is still on show. */
  skipFinale() {
    if (this.lingering && this.latest && this.latest.finished) this.moveOn();
    this.finale.end();
  }

  /** Stops the turns' clocks when the connection is lost. */
  loseTouch() {
    this.play.status.stopClocks();
  }

  /** @param {number[]} turns */
  hearSpotlight(turns) {
    this.spotlight = turns;
    if (!this.lingering) onTheBeat(this.redraw);
  }

  /** @param {ScreenState} state */
  hearState(state) {
    const before = this.frames.get(state.turn);
    this.frames.set(state.turn, state);
    if (!this.shown || this.mode === "resting") return;
    const { wells } = this.shown.detail;
    if (!wells.some(({ turn }) => turn === state.turn)) {
      const running = state.phase === "countdown" || state.phase === "playing";
      if (this.lingering && running) this.moveOn();
    } else if (this.card.shown) {
      this.nextCard = this.nextCard || setTimeout(() => this.moveOn(), BURST_MS);
    } else if (wells.length === 1) {
      this.drawPlay();
    } else {
      // Only its well is painted now. Anything that needs all the turns waits for the beat.
      const isNews = !before || before.phase !== state.phase || before.ready !== state.ready;
      if (!isNews) this.play.paintWell(state);
      if (isNews && !this.nextDrawing)
        this.nextDrawing = setTimeout(() => this.drawPlay(), BURST_MS);
      onTheBeat(this.redraw);
    }
  }

  /**
   * @param {TableRow[]} table Empty if there is no winner.
   * @param {string} [tieBreak]
   * @param {ClubDetail | null} [club]
   * @param {TeamRow[]} [teams]
   */
  endNight(table, tieBreak = "", club = null, teams = []) {
    const witnessed = this.shown !== null;
    this.startAfresh();
    layOutForNightsEnd();
    // A screen that is left on after the night must not play to an empty room.
    this.speaker.accompany(null, "");
    const acts = withTeamsFirst(teams, () =>
      showNightsWinner(table, tieBreak, club && club.season),
    );
    if (witnessed && acts.length > 1) this.finale.play(acts);
    else this.finale.keepUp(acts);
    this.play.teams.show(teams, true);
    this.ranking.show([]);
    this.ranking.show(topOf(table));
    fitAll();
    if (!table.length || !witnessed || acts.length > 1) return;
    this.speaker.play("champion");
    celebrateNight();
  }

  /** @private */
  waitForContest() {
    this.startAfresh();
    layOutForWaiting();
    this.speaker.accompany("waiting", document.body.dataset.look || "");
  }

  /** @private */
  stopLingering() {
    clearTimeout(this.lingering);
    clearTimeout(this.nextCard);
    this.lingering = this.nextCard = 0;
  }

  /** @private */
  moveOn() {
    const [before, now] = [this.shown, this.latest];
    this.stopLingering();
    if (!now || this.mode === "resting") return;
    const { detail, finished } = now;
    this.shown = now;
    const isNewTurn = !before || !shareATurn(before.detail, detail);
    if (isNewTurn) this.play.status.clear();
    if (isNewTurn && before && detail.wells.some((well) => well.on_phone)) {
      this.speaker.play("call");
    }
    for (const turn of Array.from(this.frames.keys())) {
      const wasShown = before && before.detail.wells.some((well) => well.turn === turn);
      if (wasShown && !detail.wells.some((well) => well.turn === turn)) this.frames.delete(turn);
    }
    const { look, geometry } = this.games[detail.game];
    const [scene, hadCard] = [sceneOf(now, this.frames, this.spotlight), Boolean(this.card.shown)];
    layOutForContest(now, look, showsCard(scene));
    if (!showsCard(scene)) this.card.hide();

    if (showsCard(scene)) {
      this.finale.end();
      this.play.clear();
      this.play.teams.show(detail.teams, true);
      if (detail.is_a_crowd) this.play.marks.show(scene);
      this.card.show(scene, now, geometry);
      this.speaker.accompany("waiting", look);
    } else if (finished) {
      this.play.draw(scene);
      this.speaker.accompany("waiting", look);
      const acts = withTeamsFirst(detail.teams, () => showWinner(scene));
      const justNow = this.underWay === detail.contest;
      this.underWay = null;
      if (justNow && !detail.heat) this.finale.play(acts);
      else this.finale.keepUp(acts);
      if (justNow && detail.heat) this.speaker.play("leader");
    } else {
      this.finale.end();
      if (isNewTurn || hadCard || before.detail.wells.length !== detail.wells.length) {
        this.play.changeGame(detail);
      }
      this.drawPlay();
      const words = detail.club && detail.club.welcome;
      const isFirstSight = !before && detail.rows.every((row) => row.played === null);
      if (words && isFirstSight && !this.frames.size) {
        this.play.status.tell({ kind: "welcome", words });
      }
    }
    fitAll();
  }

  /** @private */
  drawPlay() {
    clearTimeout(this.nextDrawing);
    this.nextDrawing = 0;
    if (this.shown && !this.shown.finished && !this.card.shown && this.mode !== "resting")
      this.play.draw(sceneOf(this.shown, this.frames, this.spotlight));
  }
}

/** @type {(first: Standings["detail"], second: Standings["detail"]) => boolean} */
const shareATurn = (first, second) =>
  first.wells.some(({ turn }) => second.wells.some((well) => well.turn === turn));

/** @type {(teams: TeamRow[], showPeople: () => void) => (() => void)[]} */
const withTeamsFirst = (teams, showPeople) =>
  teams.some(({ points }) => points) ? [() => showTeamsWinner(teams), showPeople] : [showPeople];
