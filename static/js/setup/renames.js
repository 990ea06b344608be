/** @import { PlayerList } from "./players.js" */

/**
 * Sends along which names of people who have joined were corrected in their boxes.
 * @param {HTMLFormElement} form
 * @param {PlayerList} players
 * @param {string[]} seated
 */
export function listenForRenames(form, players, seated) {
  const called = new Map(seated.map((name) => [name, name]));
  let before = "";
  const textIn = (/** @type {Event} */ { target }) =>
    /** @type {HTMLInputElement} */ (target).value.trim();

  players.list.addEventListener("focusin", (event) => (before = textIn(event)));
  players.list.addEventListener("change", (event) => {
    for (const [was, now] of called) if (now && now === before) called.set(was, textIn(event));
    before = textIn(event);
  });
  form.addEventListener("formdata", ({ formData }) => {
    for (const [was, now] of called) {
      if (players.names.includes(was) || !players.names.includes(now)) continue;
      formData.append("was", was);
      formData.append("now", now);
    }
  });
}
