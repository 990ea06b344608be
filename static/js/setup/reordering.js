// Changing the playing order by a name's grip: with a drag, with the arrow keys, or with a tap.

/** @import { PlayerList } from "./players.js" */

import { all } from "../browser/dom.js";

/** @type {Record<string, number | undefined>} */
const STEPS = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };

/** @param {Event} event */
const isOnGrip = ({ target }) => Boolean(/** @type {Element} */ (target).closest(".grip"));

/** @param {PlayerList} players */
export function listenForReordering(players) {
  const { list } = players;
  /** @type {number | null} */
  let held = null;
  let dragged = false;

  /** @type {(from: number, to: number) => boolean} */
  function move(from, to) {
    if (to === from || !players.values[to]) return false;
    players.move(from, to);
    all(".grip", list)[to].focus();
    return true;
  }

  list.addEventListener("keydown", (event) => {
    const [from, step] = [players.placeOf(event), STEPS[event.key]];
    dragged = false;
    if (!step || !isOnGrip(event)) return;
    event.preventDefault();
    move(from, from + step);
  });
  // For whoever can neither drag nor type.
  list.addEventListener("click", (event) => {
    const from = players.placeOf(event);
    if (isOnGrip(event) && !dragged) move(from, from ? from - 1 : 1);
  });
  list.addEventListener("pointerdown", (event) => {
    [held, dragged] = [isOnGrip(event) ? players.placeOf(event) : null, false];
  });
  addEventListener("pointermove", ({ clientX, clientY }) => {
    if (held === null) return;
    const under = document.elementFromPoint(clientX, clientY);
    const to = all("li", list).findIndex((row) => row.contains(under));
    if (move(held, to)) [held, dragged] = [to, true];
  });
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (held = null));
}
