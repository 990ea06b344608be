// Which key does what. games/web/bindings.py has the defaults, and says how a key is written.

/** @typedef {{key?: string, code: string}} Keystroke */

/**
 * The names under which a keystroke may be bound: its letter, then its code.
 * In a non-Latin alphabet, the letter is the one that is usually in that key's place.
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

/** @type {(page: PlayPage) => Keys} */
export const keysOf = ({ defaultKeys, preferences }) => ({ ...defaultKeys, ...preferences.keys });

/** @param {Keystroke} keystroke */
export const isControl = ({ code }) => code.startsWith("Control");

/** @param {Keys} keys */
export const usesControl = (keys) =>
  Object.values(keys).some((names) => names.some((code) => isControl({ code })));

/**
 * The slots that differ, and no others, so that another tab's changes are kept.
 * @type {(before: Keys, after: Keys) => KeyChanges}
 */
export function changesBetween(before, after) {
  const commands = /** @type {Command[]} */ (Object.keys(after));
  return Object.fromEntries(
    commands
      .filter((command) => String(before[command]) !== String(after[command]))
      .map((command) => [
        command,
        after[command].map((name, slot) => (name === before[command][slot] ? null : name)),
      ]),
  );
}

/**
 * Merges two sets of key changes. A key that the newer one binds leaves its older slot.
 * @type {(older: KeyChanges, newer: KeyChanges) => KeyChanges}
 */
export function overlay(older, newer) {
  const taken = Object.values(newer).flat().filter(Boolean);
  const commands = /** @type {Command[]} */ (Object.keys({ ...older, ...newer }));
  /** @type {(command: Command, slot: number) => string | null} */
  const nameIn = (command, slot) => {
    const was = older[command]?.[slot] ?? null;
    return newer[command]?.[slot] ?? (taken.includes(was) ? "" : was);
  };
  return Object.fromEntries(commands.map((each) => [each, [nameIn(each, 0), nameIn(each, 1)]]));
}

/**
 * The label to show for a key.
 * @param {string} name
 * @param {Record<string, string | undefined>} layout What each key types, as far as that is known.
 */
export function labelOf(name, layout) {
  const digit = /^Numpad(\d)$/.exec(name)?.[1];
  if (digit) return interpolate(gettext("Keypad %(digit)s"), { digit }, true);
  /** @type {Record<string, string | undefined>} */
  const worded = {
    ArrowLeft: "←",
    ArrowRight: "→",
    ArrowUp: "↑",
    ArrowDown: "↓",
    Space: gettext("Space"),
    Enter: gettext("Enter"),
    ShiftLeft: gettext("Left Shift"),
    ShiftRight: gettext("Right Shift"),
    ControlLeft: gettext("Left Ctrl"),
    ControlRight: gettext("Right Ctrl"),
  };
  const typed = layout[name] ?? name.replace(/^(Key|Digit)/, "");
  const capital = typed.toUpperCase();
  return worded[name] ?? (capital.length === 1 ? capital : typed);
}

/** @param {PlayPage} page */
export const isRebound = (page) =>
  Object.keys(changesBetween(page.defaultKeys, keysOf(page))).length > 0;
