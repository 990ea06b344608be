/** @import { Line, RowList } from "./ranking.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Speaker } from "./speaker.js" */

import { Demo } from "../board/demo.js";
import { BoardView } from "../board/view.js";
import { all, one, setText } from "../browser/dom.js";
import { say } from "../text/sentences.js";
import { Count } from "./count.js";
import { LISTED_OF_A_CROWD, topOf } from "./scene.js";

const POINTS_FLY_MS = 2200;

/** The card with which a party's round opens, while the last one's points go into the table. */
export class Card {
  /**
   * @param {Geometry} geometry
   * @param {Speaker} speaker
   * @param {RowList} ranking
   */
  constructor(geometry, speaker, ranking) {
    this.root = one("#card");
    this.speaker = speaker;
    this.ranking = ranking;
    this.demo = new Demo(new BoardView(one(".demo", this.root), geometry));
    this.count = new Count(one(".call b", this.root));
    /** @type {{scene: Scene, standings: Standings} | null} */
    this.shown = null;
    this.flying = 0;
  }

  /** @type {(scene: Scene, standings: Standings, geometry: Geometry) => void} */
  show(scene, standings, geometry) {
    const { root } = this;
    const { party, count } = scene.detail;
    if (!party || !party.round || !party.opening) return;
    const { round, opening } = party;
    const isNew = !this.shown || root.dataset.challenge !== round.challenge;
    this.shown = { scene, standings };
    root.dataset.challenge = round.challenge;
    all(".steps i", root).forEach((step, place) => {
      step.className = place < round.number ? "reached" : "";
    });
    one(".double", root).hidden = !round.is_double;
    say(one("h2", root), round.title, {});
    setText(one(".goal", root), round.goal);
    say(one(".call .fit", root), ...callIn(scene));
    say(one("#recap"), "%(recap)s", opening);
    this.count.follow(count && count.ends_at);
    this.demo.board.geometry = geometry;
    this.demo.follow(round.demo);
    if (isNew) this.open(opening.before.some(({ gain }) => gain > 0));
    this.showTable();
  }

  hide() {
    clearTimeout(this.flying);
    this.shown = null;
    this.count.follow(null);
    this.demo.follow("");
  }

  /**
   * @private
   * @param {boolean} hasPoints
   */
  open(hasPoints) {
    clearTimeout(this.flying);
    this.flying = 0;
    this.speaker.play("welcome");
    if (!hasPoints) return;
    this.flying = setTimeout(() => {
      this.flying = 0;
      this.speaker.play("overtake");
      this.showTable();
    }, POINTS_FLY_MS);
  }

  /** @private */
  showTable() {
    if (!this.shown) return;
    const { scene, standings } = this.shown;
    const lines = this.flying ? tableBefore(scene) : tableNow(scene, standings);
    this.ranking.show(scene.detail.is_a_crowd ? topOf(lines, LISTED_OF_A_CROWD) : lines);
  }
}

/** @type {(scene: Scene) => Line[]} */
function tableBefore({ rows, detail: { party } }) {
  const table = party && party.opening ? party.opening.before : [];
  return table.map((before) => {
    const { name, badge } = rows.filter(({ entrant }) => entrant === before.entrant)[0];
    const flag = before.gain ? `+${before.gain}` : "";
    return { ...before, name, badge, points: before.points || 0, flag, standing: "gains" };
  });
}

/** @type {(scene: Scene, standings: Standings) => Line[]} */
function tableNow({ wells, detail: { party, rows, warm_up: isFirst } }, { standings }) {
  return standings.map(({ rank, name, score }, place) => {
    const { entrant, badge, withdrawn } = rows[place];
    const isReady = wells.some(
      (well) => well.entrant === entrant && well.state && well.state.ready,
    );
    const notes = [party && party.notes[entrant], isReady && gettext("Ready!")];
    const note = withdrawn ? gettext("withdrew") : notes.filter(Boolean).join(" · ");
    return { rank, name, badge, note, points: isFirst ? null : score || 0 };
  });
}

/** @type {(scene: Scene) => [string, object]} What the room is to do next. */
function callIn({ detail: { count, gathering, warm_up: isFirst }, wells }) {
  if (count && count.missing) return [gettext("Waiting for %(name)s"), { name: count.missing }];
  if (!gathering) return [gettext("%(name)s is up"), wells[0].player];
  return [isFirst ? gettext("Press Ready on your phone") : gettext("Get ready"), {}];
}
