/** @import { Moment } from "./moments.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Speaker } from "./speaker.js" */

import { grouped, one, show } from "../browser/dom.js";
import { fitAll } from "../text/fit.js";
import { TurnClock } from "../board/turn-clock.js";
import { Count } from "./count.js";
import { SHOWN_MS, takesOver } from "./moments.js";
import { say } from "../text/sentences.js";
import { WELLS_OF_A_CROWD, barOf, hasBegun } from "./scene.js";

const WELCOME_MS = 8000;

/** The screen's status line: the time or pieces left, the gap, and the banner for moments. */
export class Status {
  /**
   * @param {Speaker} speaker
   * @param {(moment: Moment | null) => HTMLElement | undefined} wellFor Null is the count of three.
   */
  constructor(speaker, wellFor) {
    this.speaker = speaker;
    this.wellFor = wellFor;
    this.clock = new TurnClock();
    this.banner = one("#moment");
    /** @type {Moment | null} */
    this.moment = null;
    this.shownAt = this.momentTimer = this.countdownTimer = 0;
    this.count = new Count(one("#count b"));
    this.counting = false;
  }

  /** @param {Scene} scene */
  draw(scene) {
    const state = paceSetter(scene);
    const alone = scene.wells.length === 1;
    const piecesLeft =
      alone && state && state.piece_limit ? state.piece_limit - state.placed : null;
    show("pieces-left", piecesLeft || 0);
    // With many wells there is a new time for each beat, and a tick in between would cost a frame.
    const ticks = scene.wells.length <= WELLS_OF_A_CROWD;
    if (state) this.clock.follow(state, ticks && state.phase === "playing");
    const { count } = scene.detail;
    this.count.follow(count && count.ends_at);
    showTile("#count", Boolean(count));
    showTile("#pieces-left", !count && piecesLeft !== null);
    showTile("#time-left", !count && Boolean(state && state.time_limit !== null));
    const bar = barOf(scene);
    one("#bar").hidden = !bar;
    if (bar) one("#bar").style.setProperty("--filled", `${(100 * bar.rows) / bar.target}%`);
    say(one("#chase"), ...chaseIn(scene));

    const counting = Boolean(state && state.phase === "countdown");
    if (counting === this.counting) return;
    this.clear();
    this.counting = counting;
    if (state && counting) this.countDown(state.countdown_ms);
    else if (state && state.phase === "playing") this.speaker.play("go");
  }

  stopClocks() {
    this.clock.stop();
    this.count.stop();
  }

  /** @param {Moment} moment */
  tell(moment) {
    if (!takesOver(moment, this.moment, performance.now() - this.shownAt)) return;
    this.clear();
    this.moment = moment;
    this.shownAt = performance.now();
    this.raise(moment.kind, wordsFor(moment), { ...moment, points: grouped(moment.points || 0) });
    const shownFor = moment.kind === "welcome" ? WELCOME_MS : SHOWN_MS;
    // A result stays until the next turn is shown.
    if (moment.kind !== "result") this.momentTimer = setTimeout(() => this.clear(), shownFor);
  }

  clear() {
    clearTimeout(this.momentTimer);
    clearTimeout(this.countdownTimer);
    this.moment = null;
    this.counting = false;
    one("span", this.banner).textContent = this.banner.dataset.kind = "";
  }

  /**
   * @private
   * @param {number} left
   */
  countDown(left) {
    const count = Math.max(1, Math.ceil(left / 1000));
    const next = (count - 1) * 1000;
    this.raise("countdown", "%(count)s", { count });
    if (next) this.countdownTimer = setTimeout(() => this.countDown(next), left - next);
  }

  /**
   * @private
   * @param {Moment["kind"] | "countdown"} kind
   * @param {string} words
   * @param {object} values
   */
  raise(kind, words, values) {
    const place = this.wellFor(this.moment) || one(".words");
    if (this.banner.parentNode !== place) place.append(this.banner);
    this.banner.dataset.kind = kind;
    say(this.banner, words, values);
    this.speaker.play(kind);
  }
}

/** @type {(selector: string, shown: boolean) => void} */
function showTile(selector, shown) {
  if (one(selector).hidden !== shown) return;
  one(selector).hidden = !shown;
  // The words beside it now have another width.
  fitAll(one(".words"));
}

/**
 * The state of the turn that the clock and the countdown follow.
 * A player who is behind after a pause sets the clock only when nobody else is playing.
 * @param {Scene} scene
 */
function paceSetter({ wells }) {
  const states = wells.map(({ state }) => state);
  /** @param {Phase} phase */
  const firstIn = (phase) => states.find((state) => state && state.phase === phase);
  const playing = states.filter((state) => state && state.phase === "playing");
  const furthest = playing.sort((a, b) => (a && b ? b.time - a.time : 0))[0];
  return furthest || firstIn("countdown") || states.find(Boolean) || null;
}

/** @type {(scene: Scene) => [string, object]} */
function raceInGroup({ rows, wells, detail }) {
  if (detail.gathering) return [gettext("Press Ready on your phone"), {}];
  const left = wells.filter(({ state }) => !state || state.phase !== "over");
  if (left.length === 1 && !(left[0].state && left[0].state.phase === "playing")) {
    return [gettext("Waiting for %(name)s"), { name: left[0].player.name }];
  }
  if (detail.warm_up) return [gettext("A warm-up: nothing counts yet"), {}];
  const [first, second] = rows;
  const gap = Number(first.against) - Number(second.against);
  if (!gap) return [gettext("Neck and neck"), {}];
  return [gettext("%(name)s is %(gap)s ahead"), { name: first.name, gap: grouped(gap) }];
}

/** @type {(scene: Scene) => [string, object]} */
function chaseIn(scene) {
  const { count } = scene.detail;
  if (count && count.missing) return [gettext("Waiting for %(name)s"), { name: count.missing }];
  const bar = barOf(scene);
  if (bar) return [gettext("%(rows)s of %(target)s rows together"), bar];
  if (scene.wells.length > 1) return raceInGroup(scene);
  const [well] = scene.wells;
  if (!well.state || !hasBegun(well.state)) return ["", {}];
  if (scene.detail.warm_up) return [gettext("A warm-up: nothing counts yet"), {}];
  const { chase: other, place } = well.state;
  if (!other) return [place ? gettext("Setting the score to beat") : "", {}];
  const values = { gap: grouped(Math.abs(other.gap)), name: other.name };
  if (other.gap < 0) return [gettext("%(gap)s to catch %(name)s"), values];
  return [
    other.gap ? gettext("Leads %(name)s by %(gap)s") : gettext("Level with %(name)s"),
    values,
  ];
}

/** @param {Moment} moment */
function wordsFor({ kind, count = 0, points, isRecord }) {
  let ended = gettext("%(name)s scored %(points)s");
  if (points === undefined) ended = gettext("%(name)s has warmed up");
  if (isRecord) ended = gettext("%(name)s scored %(points)s: a club record!");
  return {
    result: ended,
    finish: ended,
    record: gettext("%(name)s breaks the club record!"),
    bar: gettext("You made it!"),
    welcome: "%(words)s",
    leader: gettext("%(name)s takes the lead!"),
    overtake: gettext("%(name)s passes %(other)s!"),
    quad: gettext("Four rows at once!"),
    pieces: ngettext("Last piece!", "%(count)s pieces to go!", count),
    seconds: gettext("Ten seconds to go!"),
    danger: gettext("Close to the top!"),
  }[kind];
}
