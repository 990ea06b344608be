import { COLUMNS, ROWS } from "../board/draw.js";
import { BoardView } from "../board/view.js";
import { all, clock, one, pageData, setText, show } from "../browser/dom.js";
import { FrameLoader } from "./frame-loader.js";

const ARROW_MS = 2000;
/** @type {Record<string, number | undefined>} */
const ARROWS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

/**
 * @type {{geometry: Geometry, framesUrl: string, windowMs: number, duration: number,
 *   lockTimes: number[], gaps: [time: number, piece: number, cells: Offset[]][]}}
 */
const page = pageData();
const loader = new FrameLoader(page);
const board = new BoardView(one(".board"), page.geometry);
const timeline = /** @type {HTMLInputElement} */ (one("#timeline"));
let time = 0;
let speed = 1;
// Each run of playback has a number, so that an earlier run's loop knows to stop.
let spell = 0;
let playing = false;
/** @type {Frame | null} */
let shown = null;

/** @param {number} target */
async function seek(target) {
  const wanted = (time = Math.max(0, Math.min(target, page.duration)));
  timeline.value = String(time);
  timeline.setAttribute("aria-valuetext", clock(time));
  show("time", clock(time));
  const frame = await loader.frameAt(time).catch(() => null);
  one("#failed").hidden = Boolean(frame);
  if (!frame) return setPlaying(false);
  if (wanted !== time || frame === shown) return;
  if (shown && playing) board.callOutClear(shown, frame);
  if (frame.placed !== shown?.placed) markGap(frame.placed);
  board.show((shown = frame));
  show("placed", frame.placed);
}

/** @param {number} placed Marks the gap that this piece covered, if any. */
function markGap(placed) {
  for (const mark of all(".covered")) mark.remove();
  for (const [x, y] of page.gaps.find(([, piece]) => piece === placed)?.[2] ?? []) {
    const mark = Object.assign(document.createElement("span"), { className: "covered" });
    Object.assign(mark.style, { left: `${(100 * x) / COLUMNS}%`, top: `${(100 * y) / ROWS}%` });
    one(".well").append(mark);
  }
}

/** @param {boolean} wanted */
async function setPlaying(wanted) {
  const ours = ++spell;
  playing = wanted;
  setText(one("#play"), playing ? gettext("Pause") : gettext("Play"));
  if (playing && time >= page.duration) await seek(0);
  while (playing && ours === spell) {
    const since = performance.now();
    await new Promise(requestAnimationFrame);
    if (ours !== spell) return;
    // Capped, so that coming back to a hidden tab does not skip ahead.
    await seek(time + Math.min(100, performance.now() - since) * speed);
    if (time >= page.duration) setPlaying(false);
  }
}

/** @param {number} target */
function stepTo(target) {
  setPlaying(false);
  seek(target);
}

one("#play").onclick = () => setPlaying(!playing);
one("#next-piece").onclick = () => stepTo(page.lockTimes.find((at) => at > time) ?? page.duration);
one("#previous-piece").onclick = () => stepTo(page.lockTimes.filter((at) => at < time).pop() ?? 0);
const gapTimes = page.gaps.map(([at]) => at);
if (gapTimes.length) {
  const earlier = () => gapTimes.filter((at) => at < time).pop();
  one("#next-gap").onclick = () => stepTo(gapTimes.find((at) => at > time) ?? gapTimes[0]);
  one("#previous-gap").onclick = () => stepTo(earlier() ?? gapTimes[gapTimes.length - 1]);
}
one(".marks").onclick = ({ target }) => {
  const { time: marked } = /** @type {SVGElement} */ (target).dataset;
  if (marked) stepTo(Number(marked));
};
timeline.oninput = () => seek(Number(timeline.value));
// Left to the browser, an arrow key would move by one millisecond.
timeline.onkeydown = (event) => {
  const direction = ARROWS[event.key];
  if (!direction || event.altKey || event.metaKey) return;
  event.preventDefault();
  seek(time + direction * ARROW_MS);
};
one("#replay-speed").onchange = ({ target }) => {
  speed = Number(/** @type {HTMLInputElement} */ (target).value);
};
seek(0);
