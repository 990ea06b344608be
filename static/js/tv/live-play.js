/** @import { Moment } from "./moments.js" */
/** @import { RowList } from "./ranking.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Speaker } from "./speaker.js" */

import { celebrateContest } from "../board/confetti.js";
import { one } from "../browser/dom.js";
import { Leaders, Marks, TeamBars } from "./bars.js";
import { isOvertaken, momentBetween, stateIn } from "./moments.js";
import { moodOf } from "./mood.js";
import { RaceView } from "./race.js";
import { lineOf } from "./ranking.js";
import { LISTED_OF_A_CROWD, hasACrowd, liveTeams, topOf } from "./scene.js";
import { Status } from "./status.js";
import { WellsView } from "./wells.js";

const CELEBRATED = ["overtake", "leader", "record"];

/** Draws a contest one scene after another, and announces what happened between them. */
export class LivePlay {
  /**
   * @param {Record<string, ScreenGame>} games
   * @param {Speaker} speaker
   * @param {RowList} ranking
   */
  constructor(games, speaker, ranking) {
    const [{ geometry }] = Object.values(games);
    this.games = games;
    this.speaker = speaker;
    this.ranking = ranking;
    this.race = new RaceView(geometry);
    this.wells = new WellsView(one(".wells"), geometry);
    this.marks = new Marks(one("#marks"));
    this.leaders = new Leaders(one("#leaders"));
    this.teams = new TeamBars(one("#teams"));
    this.status = new Status(speaker, (moment) => {
      const lane = this.laneFor(moment);
      return lane && lane.well;
    });
    /** @type {Scene | null} */
    this.scene = null;
  }

  clear() {
    this.status.clear();
    this.race.highlight.follow(null);
    this.scene = null;
  }

  /** @param {Standings["detail"]} detail */
  changeGame({ game, wells }) {
    (wells.length > 1 ? this.wells : this.race).changeGame(this.games[game].geometry);
  }

  /** @param {Scene} scene With no wells, it is only the ranking. */
  draw(scene) {
    const before = this.scene;
    this.scene = scene;
    if (scene.wells.length !== 1) this.race.highlight.follow(null);
    if (!scene.wells.length) return this.drawFigures(scene);
    if (scene.wells.length === 1) this.race.draw(scene);
    this.drawFigures(scene);
    if (scene.wells.length > 1) this.wells.paint(scene);
    this.speaker.accompany(moodOf(scene), this.games[scene.detail.game].look);
    if (before) this.tellOfStep(before, scene);
  }

  /** @param {ScreenState} state A frame for one of several wells, painted between scenes. */
  paintWell(state) {
    const place = this.scene
      ? this.scene.featured.findIndex(({ turn }) => turn === state.turn)
      : -1;
    const lane = this.wells.lanes[place];
    if (!lane || !lane.frame || lane.cover) return;
    lane.callOut(lane.frame, state, 4);
    lane.paint(state, "");
  }

  /**
   * @private
   * @type {(before: Scene, after: Scene) => void}
   */
  tellOfStep(before, after) {
    const moment = momentBetween(before, after);
    const alone = after.wells.length === 1;
    const [{ turn, state }] = after.wells;
    const was = stateIn(before, turn);
    if (alone && was && state && state.placed > was.placed) {
      this.race.lanes[0].callOut(was, state);
      if (!moment) this.speaker.play(state.cleared.length ? "clear" : "lock");
    }
    if (!alone && isOvertaken(this.status.moment, after)) this.status.clear();
    if (!moment) return;
    this.status.tell(moment);
    if (moment.kind === "bar") celebrateContest();
    // In a group the lead changes too often for that.
    if (alone && CELEBRATED.includes(moment.kind)) this.race.lanes[0].celebrate();
  }

  /**
   * @private
   * @param {Scene} scene
   */
  drawFigures(scene) {
    const { rows, detail, wells } = scene;
    const isCrowd = hasACrowd(detail);
    const listed = isCrowd ? [] : detail.is_a_crowd ? topOf(rows) : rows;
    this.ranking.show(listed.map((row) => lineOf(row, scene)));
    this.teams.show(wells.length ? liveTeams(scene) : detail.teams, !wells.length);
    this.leaders.show(isCrowd && !detail.teams.length ? topOf(rows, LISTED_OF_A_CROWD) : []);
    if (isCrowd) this.marks.show(scene);
    if (scene.wells.length > 1) this.wells.label(scene);
    if (scene.wells.length) this.status.draw(scene);
  }

  /**
   * The lane whose well shows a moment's banner. None if the moment concerns the whole room.
   * @private
   * @param {Moment | null} moment
   */
  laneFor(moment) {
    const wells = this.scene ? this.scene.featured : [];
    if (wells.length === 1) return this.race.lanes[moment && moment.kind === "welcome" ? 1 : 0];
    return this.wells.lanes[wells.findIndex(({ player }) => moment && player.name === moment.name)];
  }
}
