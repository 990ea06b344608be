/** @import { Scene, Well } from "./scene.js" */

import { one, setText } from "../browser/dom.js";
import { Lane } from "./lane.js";
import { topOf } from "./scene.js";
import { stamp } from "./stamp.js";

/** The turns that are played all at once, side by side. */
export class WellsView {
  /**
   * @param {HTMLElement} root
   * @param {Geometry} geometry
   */
  constructor(root, geometry) {
    this.root = root;
    this.geometry = geometry;
    /** @type {Lane[]} They are kept for the next contest, so a long night adds nothing. */
    this.lanes = [];
  }

  /** @param {Geometry} geometry */
  changeGame(geometry) {
    this.geometry = geometry;
    for (const lane of this.lanes) lane.changeGame(geometry);
  }

  /** @param {Scene} scene */
  label({ featured: wells, rows, detail }) {
    while (this.lanes.length < wells.length) {
      this.lanes.push(new Lane(this.root.appendChild(stamp("#well-lane")), this.geometry));
    }
    if (this.root.dataset.count !== String(wells.length)) {
      this.root.dataset.count = String(wells.length);
      this.lanes.forEach((lane, place) => (lane.root.hidden = place >= wells.length));
    }
    wells.forEach((well, place) => {
      const lane = this.lanes[place];
      const isListed = !detail.is_a_crowd || topOf(rows).includes(well.player);
      const rank =
        detail.warm_up || detail.gathering || !isListed ? "" : String(well.player.rank || "");
      setText(one(".rank", lane.root), rank);
      if (lane.root.dataset.rank !== rank) lane.root.dataset.rank = rank;
      const hasTotal = !detail.warm_up && (!detail.gathering || well.total > 0);
      lane.label(well.player, hasTotal ? well.total : null, noteOn(well));
      const ready = String(Boolean(well.state && well.state.ready));
      if (lane.root.dataset.ready !== ready) lane.root.dataset.ready = ready;
    });
  }

  /** @param {Scene} scene Call `label` first. Only its frames may have changed since. */
  paint({ featured: wells, detail }) {
    wells.forEach((well, place) => {
      this.lanes[place].paint(well.state, coverOf(well, detail.gathering));
    });
  }
}

/** @type {(well: Well, gathering: boolean) => string} */
function coverOf({ state, is_borrowed: isBorrowed }, gathering) {
  if (state && state.ready) return gettext("Ready!");
  if (gathering && isBorrowed) return gettext("On a borrowed phone");
  if (gathering || !state || state.phase === "ready") return gettext("Get ready");
  // The player could study a paused board up here just as well as on their phone.
  return state.phase === "paused" ? gettext("Paused") : "";
}

/** @param {Well} well */
function noteOn({ state }) {
  if (state && state.phase === "over") return gettext("done");
  if (!state || !state.piece_limit || state.phase === "ready") return "";
  const count = state.piece_limit - state.placed;
  return interpolate(ngettext("%(count)s left", "%(count)s left", count), { count }, true);
}
