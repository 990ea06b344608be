/** @import { PlayerList } from "./players.js" */

import { all } from "../dom.js";
import { keyOf } from "./players.js";

const seatedNames = () => all(".seated bdi").map((each) => each.textContent ?? "");

/**
 * Lists whoever joins, once, so that the host can still leave someone out.
 * @param {PlayerList} players
 * @param {string[]} [known] Those who have been dealt with. By default, all who are there now.
 * @returns {() => string[]} Gives those who have been dealt with.
 */
export function listThoseWhoJoin(players, known = seatedNames()) {
  function update() {
    const seated = seatedNames();
    const gone = known.filter((name) => !seated.includes(name) && added.has(name));
    const values = players.values.map((value) => (gone.includes(value) ? "" : value));
    for (const name of seated.filter((each) => !known.includes(each))) {
      if (values.some((value) => keyOf(value) === keyOf(name))) continue;
      const free = values.findIndex((value, n) => !value && players.boxes[n] !== focusedBox());
      values[free < 0 ? values.length : free] = name;
      added.add(name);
    }
    known = seated;
    if (values.some((value, place) => value !== players.values[place])) players.fill(values);
  }

  // A name that the host typed stays, whatever becomes of its phone.
  const added = new Set(known);
  const focusedBox = () => document.activeElement;
  addEventListener("patched", update);
  update();
  return () => known;
}
