/** @import { PlayerList } from "./players.js" */

import { all } from "../browser/dom.js";
import { keyOf } from "./players.js";

/**
 * Sets up the chips that put a remembered name into the list, or take it out again.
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
  for (const same of all(".same", group)) same.onclick = () => players.fill(lastTime);
  players.list.addEventListener("input", showWhoIsPlaying);
  showWhoIsPlaying();
}

/** Shows the name chips of the club that is to keep the night, or else the device's. */
export function showChipsOfClub() {
  const groups = all(".chips");
  const [choice] = /** @type {HTMLSelectElement[]} */ (all("#club"));
  // With nothing to choose, there is at most tonight's club.
  const club = choice ? choice.value : groups[0]?.dataset.club;
  for (const group of groups) group.hidden = group.dataset.club !== club;
}
