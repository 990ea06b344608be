/** @import { Keystroke } from "./bindings.js" */

import { all, one, setText } from "../browser/dom.js";
import { store, stored } from "../browser/storage.js";
import {
  changesBetween,
  commandFor,
  isControl,
  keysOf,
  labelOf,
  namesOf,
  usesControl,
} from "./bindings.js";

const KEPT_BY_THE_BROWSER = /^(Meta|OS|Alt|CapsLock|ContextMenu|Fn|Unidentified|$)/;

/** The table of keys in the settings: choose a slot, then press the key for it. */
export class KeyEditor {
  /**
   * @param {PlayPage} page
   * @param {(keys: KeyChanges) => void} onChange
   */
  constructor(page, onChange) {
    this.page = page;
    this.onChange = onChange;
    /** @type {Record<string, string | undefined>} What each key types, as far as that is known. */
    this.layout = stored("localStorage", "layout") ?? {};
    /** @type {HTMLElement | null} The slot that waits for a key. */
    this.slot = null;
    /** The key that the player has just been told is already in use. */
    this.clash = "";
    this.isControlAlone = false;

    for (const row of all("[data-binds]")) row.append(...[0, 1].map((n) => this.makeSlot(n)));
    this.askForLayout();
    one("#reset-keys").onclick = () => {
      onChange(page.defaultKeys);
      this.choose(null, gettext("The keys are back as they came."));
    };
  }

  /**
   * @private
   * @param {number} number
   */
  makeSlot(number) {
    const slot = document.createElement("button");
    slot.type = "button";
    slot.dataset.slot = String(number);
    slot.onclick = () => {
      // Safari gives a clicked button no focus.
      slot.focus();
      this.choose(slot, gettext("Press the new key. Backspace frees the slot and Esc cancels."));
    };
    slot.onblur = () => this.slot === slot && this.choose(null);
    slot.onkeydown = (event) => {
      // Ctrl may be the start of a shortcut, so it counts only once it has been let go alone.
      this.isControlAlone = isControl(event);
      if (this.slot && !isControl(event)) this.hear(this.slot, event);
    };
    slot.onkeyup = (event) =>
      this.slot && this.isControlAlone && isControl(event) && this.hear(this.slot, event);
    return slot;
  }

  /**
   * Asks for the keyboard's layout, which only Chromium over HTTPS reports.
   * Elsewhere a key is shown in the user's layout only once it has been pressed here.
   * @private
   */
  async askForLayout() {
    this.show();
    // eslint-disable-next-line compat/compat, no-restricted-syntax -- It is used only where it is found.
    const layout = await navigator.keyboard?.getLayoutMap().catch(() => []);
    Object.assign(this.layout, Object.fromEntries(layout ?? []));
    this.show();
  }

  /**
   * @private
   * @param {HTMLElement | null} slot
   */
  choose(slot, message = "") {
    this.slot = slot;
    this.clash = "";
    setText(one("#keys-message"), message);
    this.show();
  }

  /**
   * @private
   * @param {HTMLElement} slot
   * @param {KeyboardEvent} event
   */
  hear(slot, event) {
    const { key, code } = event;
    if (code === "Tab") return;
    event.preventDefault();
    if (event.repeat) return;
    // Firefox would click the slot again when Space is let go.
    slot.addEventListener("keyup", (up) => up.preventDefault(), { once: true });
    if (code === "Escape") return this.choose(null);
    if (code === "Backspace" || code === "Delete") return this.bind(slot, null);
    if (KEPT_BY_THE_BROWSER.test(code) || event.ctrlKey || event.metaKey || event.altKey) {
      return this.choose(slot, gettext("The browser keeps that key. Press another."));
    }
    if ([...key].length === 1 && !event.shiftKey) {
      this.layout[code] = key;
      store("localStorage", "layout", this.layout);
    }
    const owner = commandFor(keysOf(this.page), event);
    if (!owner || owner === commandOf(slot) || this.clash === code) return this.bind(slot, event);
    const words = gettext("%(key)s is already “%(action)s”. Press it again to move it here.");
    this.choose(
      slot,
      interpolate(words, { key: labelOf(code, this.layout), action: titleOf(owner) }, true),
    );
    this.clash = code;
  }

  /**
   * @private
   * @param {HTMLElement} slot
   * @param {Keystroke | null} keystroke
   */
  bind(slot, keystroke) {
    const before = keysOf(this.page);
    const keys = rebind(before, commandOf(slot), Number(slot.dataset.slot), keystroke);
    this.onChange(changesBetween(before, keys));
    this.choose(null, warningAbout(keys));
  }

  /** @private */
  show() {
    const keys = keysOf(this.page);
    for (const slot of all("#keys [data-slot]")) {
      const command = commandOf(slot);
      const name = keys[command][Number(slot.dataset.slot)];
      // On a French keyboard, the key in W's place types the Z that turns back.
      const keystroke = { code: name, key: this.layout[name] };
      const inForce = namesOf(keystroke).length && commandFor(keys, keystroke) === command;
      const key = inForce ? labelOf(name, this.layout) : "";
      setText(slot, slot === this.slot ? "…" : key || "+");
      const words = key ? gettext("%(action)s: %(key)s") : gettext("%(action)s: add a key");
      slot.setAttribute("aria-label", interpolate(words, { action: titleOf(command), key }, true));
      slot.setAttribute("aria-pressed", String(slot === this.slot));
    }
  }
}

/** @param {HTMLElement} slot */
const commandOf = (slot) => /** @type {Command} */ (slot.parentElement?.dataset.binds);

/** @param {Command} command */
const titleOf = (command) => one(`[data-binds="${command}"] span`).textContent;

/** @param {Keys} keys */
function warningAbout(keys) {
  const commands = /** @type {Command[]} */ (Object.keys(keys));
  const bare = commands.find((command) => !keys[command].some(Boolean));
  if (bare)
    return interpolate(gettext("“%(action)s” has no key."), { action: titleOf(bare) }, true);
  // No page can stop Ctrl+W from closing its tab.
  const closesTab = usesControl(keys) && commandFor(keys, { code: "KeyW" });
  return closesTab ? gettext("Take care: Ctrl together with W closes the tab.") : "";
}

/**
 * Puts a key in a slot, taking it from wherever else it was. With no key, frees the slot.
 * @type {(keys: Keys, command: Command, slot: number, keystroke: Keystroke | null) => Keys}
 */
function rebind(keys, command, slot, keystroke) {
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
