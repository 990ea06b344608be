/** @import { Moment } from "./moments.js" */
/** @import { RowList } from "./ranking.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Speaker } from "./speaker.js" */

import { celebrateContest } from "../confetti.js";
import { one } from "../dom.js";
import { Marks, TeamBars } from "./bars.js";
import { onTheBeat } from "./beat.js";
import { momentBetween, stateIn } from "./moments.js";
import { moodOf } from "./mood.js";
import { RaceView } from "./race.js";
import { lineOf } from "./ranking.js";
import { LISTED_OF_A_CROWD, hasACrowd, liveTeams, topOf } from "./scene.js";
import { Status } from "./status.js";
import { WellsView } from "./wells.js";

const CELEBRATED = ["overtake", "leader", "record"];

/** Draws a contest one scene after another, and tells of what has happened between them. */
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
    this.teams = new TeamBars(one("#teams"));
    this.status = new Status(speaker, (moment) => {
      const lane = this.laneFor(moment);
      return lane && lane.well;
    });
    /** @type {Scene | null} */
    this.scene = null;
    this.nextFigures = 0;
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
    if (!scene.wells.length) return this.drawFigures();
    if (scene.wells.length > 1) {
      const phases = (/** @type {Scene} */ { featured }) =>
        featured
          .map(({ turn, state }) => [turn, state && state.phase, state && state.ready])
          .join();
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
    after.featured.forEach(({ turn, state }, place) => {
      const was = stateIn(before, turn);
      if (!was || !state || state.placed <= was.placed) return;
      (alone ? this.race : this.wells).lanes[place].callOut(was, state, alone ? 1 : 4);
      if (alone && !moment) this.speaker.play(state.cleared.length ? "clear" : "lock");
    });
    if (!moment) return;
    this.status.tell(moment);
    if (moment.kind === "bar") celebrateContest();
    // In a group the lead changes too often for that.
    if (alone && CELEBRATED.includes(moment.kind)) this.race.lanes[0].celebrate();
  }

  /** @private */
  drawFigures() {
    const { scene } = this;
    clearTimeout(this.nextFigures);
    this.nextFigures = 0;
    if (!scene) return;
    const { rows, detail, wells } = scene;
    const most = !hasACrowd(detail) ? undefined : detail.teams.length ? 0 : LISTED_OF_A_CROWD;
    const listed = detail.is_a_crowd ? topOf(rows, most) : rows;
    this.ranking.show(listed.map((row) => lineOf(row, scene)));
    this.teams.show(wells.length ? liveTeams(scene) : detail.teams, !wells.length);
    if (hasACrowd(detail)) this.marks.show(scene);
    if (scene.wells.length > 1) this.wells.label(scene);
    if (scene.wells.length) this.status.draw(scene);
  }

  /**
   * The lane at whose well something is told, unless it concerns the whole room.
   * @private
   * @param {Moment | null} moment
   */
  laneFor(moment) {
    const wells = this.scene ? this.scene.featured : [];
    if (wells.length === 1) return this.race.lanes[moment && moment.kind === "welcome" ? 1 : 0];
    return this.wells.lanes[wells.findIndex(({ player }) => moment && player.name === moment.name)];
  }
}
