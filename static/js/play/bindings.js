// Which key does what. games/web/bindings.py has the defaults, and says how a key is written.

/** @typedef {{key?: string, code: string}} Keystroke */

/**
 * The ways in which a key may be bound. Its letter comes first or, in an alphabet that has no such
 * letters, the letter that is usually in its place.
 * @param {Keystroke} keystroke
 */
export function namesOf({ key = "", code }) {
  const foreignLetter = /^\p{L}\p{M}*$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  const letter = (foreignLetter ? code.replace("Key", "") : key).toLowerCase();
  return [/^[a-z]$/.test(letter) ? letter : "", code].filter(Boolean);
}

/** @type {(keys: Keys, keystroke: Keystroke) => Command | undefined} */
export function commandFor(keys, keystroke) {
  const commands = /** @type {Command[]} */ (Object.keys(keys));
  return namesOf(keystroke)
    .map((name) => commands.find((command) => keys[command].includes(name)))
    .find(Boolean);
}

/**
 * Puts a key in a slot, taking it from wherever else it was. With no key, frees the slot.
 * @type {(keys: Keys, command: Command, slot: number, keystroke: Keystroke | null) => Keys}
 */
export function rebind(keys, command, slot, keystroke) {
  const taken = keystroke ? namesOf(keystroke) : [];
  const rebound = Object.fromEntries(
    Object.entries(keys).map(([each, names]) => [
      each,
      names.map((name) => (taken.includes(name) ? "" : name)),
    ]),
  );
  rebound[command][slot] = keystroke?.code ?? "";
  return /** @type {Keys} */ (rebound);
}

/** @type {(page: PlayPage) => Keys} */
export const keysOf = ({ defaultKeys, preferences }) => ({ ...defaultKeys, ...preferences.keys });
