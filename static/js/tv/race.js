/** @import { Scene } from "./scene.js" */

import { grouped, one, show } from "../browser/dom.js";
import { Highlight } from "./highlight.js";
import { Lane } from "./lane.js";
import { hasBegun } from "./scene.js";

const ROLES = {
  ready: gettext("Up now"),
  countdown: gettext("Get ready"),
  playing: gettext("Playing now"),
  paused: gettext("Playing now"),
  over: gettext("Turn over"),
};

/** The turn in play beside its rival's, or the player who is up beside the last turn's highlight. */
export class RaceView {
  /**
   * @param {Geometry} geometry
   */
  constructor(geometry) {
    this.lanes = [one("#player"), one("#rival")].map((root) => new Lane(root, geometry));
    /** @type {Scene | null} */
    this.scene = null;
    this.highlight = new Highlight(this.lanes[1], () => this.scene && this.draw(this.scene));
  }

  /** @param {Geometry} geometry */
  changeGame(geometry) {
    for (const lane of this.lanes) lane.changeGame(geometry);
  }

  /** @param {Scene} scene */
  draw(scene) {
    this.scene = scene;
    const { detail, rows, wells } = scene;
    const [{ state, player, total, head_start: headStart, ...well }] = wells;
    const [ours, theirs] = this.lanes;
    const phase = state ? state.phase : "ready";
    const comesBack = well.comes_back && phase === "paused";
    const isHandOver = !state || comesBack || (phase !== "countdown" && !hasBegun(state));
    let call = gettext("%(name)s is up");
    if (well.on_phone) call = gettext("%(name)s is up. Pick up your phone!");
    if (well.is_borrowed) call = gettext("%(name)s is up, on a borrowed phone");
    // The player could study a paused board up here just as well as on the tablet.
    const cover = isHandOver ? call : phase === "paused" ? gettext("Paused") : "";
    const { party } = detail;
    for (const { board } of this.lanes)
      board.dress(party && party.round ? party.round.challenge : undefined);
    const note = party
      ? party.notes[well.entrant] || ""
      : carriedOver(total, state ? state.score : 0, headStart);
    show("role", detail.warm_up && !party ? gettext("Warming up") : ROLES[phase]);
    ours.label(player, isHandOver && !total ? null : total, note);
    ours.paint(state, cover);

    this.highlight.follow(isHandOver ? detail.last_turn : null);
    const { clip } = this.highlight;
    if (!clip) return this.drawRival(scene, Boolean(cover));
    const star = rows.find(({ entrant }) => entrant === clip.entrant);
    show("rival-role", clip.frames.length ? gettext("Highlight") : gettext("The last turn"));
    theirs.label(star, null, "");
  }

  /**
   * @private
   * @type {(scene: Scene, isWaiting: boolean) => void}
   */
  drawRival({ detail, rows, wells: [{ state, total }] }, isWaiting) {
    const lane = this.lanes[1];
    const rival = state && state.rival;
    const who = rows.find((row) => rival && row.name === rival.name);
    if (!state || !rival || !who) {
      show("rival-role", "");
      lane.label(undefined, null, "");
      const nobody = state ? gettext("Whoever comes next will race this turn") : " ";
      if (detail.party && detail.party.round) return lane.paint(null, detail.party.round.goal);
      return lane.paint(
        null,
        detail.warm_up ? gettext("The race starts after the warm-up") : nobody,
      );
    }
    // Someone who has topped out early must not seem to have won by being quicker.
    const isFinal = state.phase === "over" && who.against !== null;
    const theirs = isFinal ? Number(who.against) : total - (state.lead || 0);
    const note = detail.party
      ? detail.party.notes[who.entrant] || ""
      : carriedOver(theirs, rival.score, detail.play_off ? 0 : who.head_start);
    const frame = { ...state, ...rival, ghost: null, cleared: [] };
    show("rival-role", isFinal ? gettext("Rival, in the end") : gettext("Rival, at this point"));
    lane.label(who, theirs, isFinal ? "" : note);
    lane.paint(frame, isWaiting ? gettext("Waiting") : "");
  }
}

/** @type {(total: number, played: number, headStart: number | null) => string} */
function carriedOver(total, played, headStart) {
  const points = total - played;
  const words =
    points === headStart
      ? gettext("with %(points)s head start")
      : gettext("with %(points)s from before");
  return points ? interpolate(words, { points: grouped(points) }, true) : "";
}
