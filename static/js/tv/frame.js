// Fits the screen into an iframe on a host's or guest's page. The iframe's `data-mode` is "show",
// "race" for the wells alone, or "resting" while a turn is played over it.

import { one } from "../browser/dom.js";
import { WELLS_OF_A_CROWD } from "./scene.js";

// In cells: a well with the gap beside it, and its height.
const [ACROSS, DOWN] = [11, 20];
const [LABEL_PX, MARGIN_PX] = [52, 12];
const SMALLEST_CELL_PX = 7;
// As in small.css.
const LOWEST_SCREEN_PX = 500;

/** The iframe that holds this screen. Null on a television. */
export const frame = /** @type {HTMLElement | null} */ (
  document.body.classList.contains("framed") ? window.frameElement : null
);

/** @param {(mode: string, isMuted: boolean) => void} obey Called now, and at each change. */
export function followFrame(obey) {
  if (!frame) return;
  const { dataset } = frame;
  function follow() {
    layOutWells();
    obey(dataset.mode || "show", "muted" in dataset);
  }
  new MutationObserver(follow).observe(frame, { attributeFilter: ["data-mode", "data-muted"] });
  addEventListener("resize", layOutWells);
  follow();
}

/** @param {boolean} isOn Whether the finale is on, so that the host's button skips it. */
export function tellOfFinale(isOn) {
  if (frame && isOn) frame.dataset.finale = "";
  else if (frame) delete frame.dataset.finale;
}

/** Makes the wells as large as fit. Where that is too small to follow, the ranking shows instead. */
export function layOutWells() {
  const { classList, dataset, style } = document.body;
  const isCrowd = classList.contains("crowd");
  const wells = Math.min(Number(dataset.wells || 0), isCrowd ? WELLS_OF_A_CROWD : Infinity);
  // A column that has to be scrolled is no way to watch several at once.
  const isCramped = wells > 1 && (innerWidth <= innerHeight || innerHeight < LOWEST_SCREEN_PX);
  const isRaceOnly = Boolean(frame && (frame.dataset.mode === "race" || isCramped));
  dataset.mode = isRaceOnly ? "race" : "";
  const needsItsSide = isCrowd || classList.contains("in-teams");
  classList.toggle("abreast", (wells === 3 || wells === 4) && !isRaceOnly && !needsItsSide);
  if (!isRaceOnly) return;
  const count = Math.max(2, wells);
  const height = innerHeight - one(".status").offsetHeight - MARGIN_PX;
  const cellWith = (/** @type {number} */ across) =>
    Math.min(innerWidth / across / ACROSS, (height / Math.ceil(count / across) - LABEL_PX) / DOWN);
  const choices = Array.from({ length: count }, (_, place) => place + 1);
  const across = choices.reduce((best, each) => (cellWith(each) > cellWith(best) ? each : best));
  style.setProperty("--wells-across", String(across));
  style.setProperty("--well-cell", `${Math.floor(cellWith(across) * 10) / 10}px`);
  classList.toggle("ranking-only", count > 2 && cellWith(across) < SMALLEST_CELL_PX);
}
