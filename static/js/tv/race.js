/** @import { Row, Scene } from "./scene.js" */

import { grouped, one, show } from "../dom.js";
import { say } from "../fit.js";
import { Lane } from "./lane.js";

const ROLES = {
  ready: gettext("Up now"),
  countdown: gettext("Get ready"),
  playing: gettext("Playing now"),
  paused: gettext("Playing now"),
  over: gettext("Turn over"),
};
// The meter reaches its end at a lead of this share of the two totals.
const FULL_LEAD = 0.3;

/** The turn in play beside its rival's, and who is ahead. */
export class RaceView {
  /** @param {Geometry} geometry */
  constructor(geometry) {
    this.lanes = [one("#player"), one("#rival")].map((root) => new Lane(root, geometry));
  }

  /** @param {Geometry} geometry */
  changeGame(geometry) {
    for (const lane of this.lanes) lane.changeGame(geometry);
  }

  /** @param {Scene} scene */
  draw({ detail, rows, wells: [{ state, player, total, head_start: headStart }] }) {
    const [ours, theirs] = this.lanes;
    const phase = state ? state.phase : "ready";
    // The player could study a paused board up here just as well as on the tablet.
    const cover =
      phase === "ready" ? gettext("Get ready") : phase === "paused" ? gettext("Paused") : "";
    show("role", detail.warm_up ? gettext("Warming up") : ROLES[phase]);
    ours.label(player, total, carriedOver(total, state ? state.score : 0, headStart));
    ours.paint(state, cover);

    const rival = state && state.rival;
    const who = rows.find((row) => rival && row.name === rival.name);
    // Someone who has topped out early must not seem to have won by being quicker.
    const isFinal = phase === "over" && who && who.against !== null;
    const lead = isFinal ? total - Number(who.against) : (state && state.lead) || 0;
    if (state && rival && who) {
      const frame = { ...state, ...rival, ghost: null, cleared: [] };
      const note = carriedOver(total - lead, rival.score, detail.play_off ? 0 : who.head_start);
      show("rival-role", isFinal ? gettext("Rival, in the end") : gettext("Rival, at this point"));
      theirs.label(who, total - lead, isFinal ? "" : note);
      theirs.paint(frame, cover && gettext("Waiting"));
    } else {
      show("rival-role", "");
      theirs.label(undefined, null, "");
      const nobody = state ? gettext("Whoever comes next will race this turn") : " ";
      theirs.paint(null, detail.warm_up ? gettext("The race starts after the warm-up") : nobody);
    }
    showLead(cover || !who ? null : [player, who], lead, total);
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

/** @type {(pair: Row[] | null, lead: number, total: number) => void} */
function showLead(pair, lead, total) {
  const bar = one("#lead");
  bar.style.visibility = pair ? "" : "hidden";
  if (!pair) return;
  const { name, badge } = pair[lead < 0 ? 1 : 0];
  const share = lead / Math.max(200, FULL_LEAD * (2 * total - lead));
  const words = lead ? gettext("%(name)s is %(gap)s ahead") : gettext("Neck and neck");
  bar.className = lead ? badge : "";
  say(one("p", bar), words, { name, gap: grouped(Math.abs(lead)) });
  // It grows from the middle, towards the side of whoever is ahead.
  one(".meter span", bar).style.transform = `scaleX(${-Math.max(-1, Math.min(1, share))})`;
}
