import { BoardView } from "../board/view.js";
import { all, one, setText } from "../browser/dom.js";
import { wakeAudioOnTaps } from "../music/tones.js";
import { stored } from "../browser/storage.js";
import { isRebound, keysOf, labelOf } from "../controls/bindings.js";
import { Coach } from "../lesson/coach.js";
import { listenToGamepads } from "../controls/gamepads.js";
import { listenForInterruptions } from "./interruptions.js";
import { listenToKeys } from "../controls/keys.js";
import { Panels, announce } from "./panels.js";
import { Presses } from "../controls/repeat.js";
import { RemoteSession } from "./session.js";
import { setUpSettings } from "../controls/settings.js";
import { playSound, soundBetween } from "./sound.js";
import { listenToButtons, listenToGestures } from "../controls/touch.js";

/**
 * Wires up what solo play and a contest's turn have in common, and connects.
 * @param {PlayPage} page
 * @param {(before: State | null) => void} onChange
 * @param {object} options
 * @param {(key: string) => void} [options.onRestart]
 * @param {AbortSignal} [options.signal] Takes it all down again.
 * @param {boolean} [options.waitsToBeSeen] Connecting takes the session from any other tab.
 */
export function setUpPlayArea(page, onChange, { onRestart, signal, waitsToBeSeen }) {
  const { preferences } = page;
  const display = () => ({ ...preferences, ...page.fixed });

  const board = new BoardView(one(".board"), page.geometry, signal);
  const session = new RemoteSession(page, update, signal);
  const panels = new Panels(session, signal);
  /** @param {Action} action */
  const act = (action) => (action !== "hold" || display().hold) && session.act(action);
  const presses = new Presses(act, preferences);
  const abandonGesture = page.gestures ? listenToGestures(board.well.canvas, act) : () => {};
  const coach = new Coach(page, session, draw, signal);
  /** @type {State | null} */
  let drawn = null;

  function letGo() {
    presses.up();
    abandonGesture();
  }

  function draw() {
    const concealed = Boolean(page.concealsPause) && !session.running && session.phase !== "over";
    const { view } = session;
    // In the dark, the stack shows only until the first countdown ends.
    const dark = Boolean(
      page.hidesStack && view && view.phase !== "over" && (view.time || view.phase === "playing"),
    );
    board.show(view, { ghost: display().ghost || coach.isTeaching, concealed, dark });
  }

  function applyPreferences() {
    const { hold, preview } = display();
    Object.assign(document.body.dataset, { hold, preview, mirrored: preferences.mirrored });
    document.body.classList.toggle("rebound", isRebound(page));
    nameKeys(page);
    draw();
  }

  /** @param {State | null} before */
  function update(before) {
    const { state, view } = session;
    if (session.phase !== "playing") {
      presses.stopRepeating();
      abandonGesture();
    }
    if (before?.session !== state?.session) board.show((drawn = null));
    else if (before && state) announce(board.callOutClear(before, state));
    const sound = preferences.sound && drawn && view && soundBetween(drawn, view);
    if (sound) playSound(sound);
    if (drawn?.placed !== view?.placed || drawn?.can_hold !== view?.can_hold) abandonGesture();
    drawn = view;
    coach.update();
    draw();
    onChange(before);
    panels.update();
    // These can begin before the session does, when there is nothing yet to pause.
    if (before?.phase !== state?.phase || before?.session !== state?.session) {
      if (document.hidden) session.pause("hidden");
      else if (document.querySelector("dialog[open]")) session.pause("settings");
      else if (session.phase === "playing") presses.begin();
    }
  }

  /** @param {string} reason */
  function interrupt(reason) {
    letGo();
    session.pause(reason);
  }

  /** @param {PreferenceChange} change */
  function onSetting(change) {
    applyPreferences();
    if (change.sound) playSound("clear");
  }

  listenToKeys(page, session, presses, { onRestart, signal });
  listenToButtons(presses);
  listenToGamepads(session, presses, () => interrupt("gamepad"), signal);
  listenForInterruptions(interrupt, page.pausesOutOfSight ? board.well.canvas : null, signal);
  setUpSettings(session, page, onSetting, signal);
  wakeAudioOnTaps(() => preferences.sound, signal);
  signal?.addEventListener("abort", letGo);

  applyPreferences();
  measureStage(signal);
  const connect = () => session.link.open();
  if (!(waitsToBeSeen && document.hidden)) connect();
  else document.addEventListener("visibilitychange", connect, { once: true, signal });
  return { session, board, panels };
}

/** @param {PlayPage} page */
function nameKeys(page) {
  const layout = stored("localStorage", "layout") ?? {};
  for (const button of all(".pad button")) {
    const key = keysOf(page)[/** @type {Action} */ (button.dataset.action)].find(Boolean);
    setText(one(".keycap", button), key ? labelOf(key, layout) : "");
  }
}

/**
 * Sets the stage's size as CSS variables, for browsers without container units.
 * play.css prefers those units, which are never a frame late.
 * @param {AbortSignal} [signal]
 */
function measureStage(signal) {
  const stage = one(".stage");
  const resizes = new ResizeObserver(() => {
    stage.style.setProperty("--across", `${stage.clientWidth / 100}px`);
    stage.style.setProperty("--down", `${stage.clientHeight / 100}px`);
  });
  resizes.observe(stage);
  signal?.addEventListener("abort", () => resizes.disconnect());
}
