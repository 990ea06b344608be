/** @import { PlayerList } from "./players.js" */

import { all } from "../dom.js";
import { keyOf } from "./players.js";

/**
 * The chips that put a remembered name into the list, or take it out again.
 * @param {HTMLElement} group
 * @param {PlayerList} players
 * @param {string[]} lastTime
 */
export function setUpRegulars(group, players, lastTime) {
  const chips = /** @type {HTMLButtonElement[]} */ (all("[aria-pressed]", group));
  /** @param {HTMLButtonElement} chip */
  const others = (chip) => players.names.filter((name) => keyOf(name) !== keyOf(chip.value));
  /** @param {HTMLButtonElement} chip */
  const isPlaying = (chip) => others(chip).length < players.names.length;

  function showWhoIsPlaying() {
    for (const chip of chips) chip.setAttribute("aria-pressed", String(isPlaying(chip)));
  }

  for (const chip of chips) {
    chip.onclick = () =>
      players.fill(isPlaying(chip) ? others(chip) : [...players.names, chip.value]);
  }
  for (const same of all("#same-players", group)) same.onclick = () => players.fill(lastTime);
  players.list.addEventListener("input", showWhoIsPlaying);
  showWhoIsPlaying();
  group.hidden = false;
}
