/** @import { RemoteSession } from "../play/session.js" */

import { all, one, setText } from "../browser/dom.js";
import { isGuarded } from "../browser/taps.js";
import { isRebound } from "./bindings.js";
import { connectedGamepads } from "./gamepads.js";
import { PreferenceSaver } from "./preference-saver.js";
import { KeyEditor } from "./key-editor.js";
import { timingsOf } from "./repeat.js";

const AS_THE_PRESET = { repeat_delay: null, repeat_interval: null, soft_drop_interval: null };

/**
 * Sets up the settings dialog and the gear that opens it.
 * @param {RemoteSession} session
 * @param {PlayPage} page Its preferences are changed in place.
 * @param {(change: PreferenceChange) => void} onChange
 * @param {AbortSignal} [signal]
 */
export function setUpSettings(session, page, onChange, signal) {
  const { preferences } = page;
  const saver = new PreferenceSaver(page);
  const switches = /** @type {HTMLInputElement[]} */ (all("[data-preference]"));
  const sliders = /** @type {HTMLInputElement[]} */ (all("#timings input"));
  const timings = () => timingsOf(preferences, matchMedia("(any-pointer: fine)").matches);

  /** @param {PreferenceChange} change */
  function apply(change) {
    saver.keep(change);
    showInForce();
    onChange(change);
  }

  function showInForce() {
    for (const input of switches) {
      const value = preferences[/** @type {keyof Preferences} */ (input.name)];
      input.checked = value === (input.type === "radio" ? Number(input.value) : true);
    }
    for (const slider of sliders) {
      slider.valueAsNumber = timings()[/** @type {keyof Timings} */ (slider.name)];
      showReading(slider);
    }
  }

  for (const input of switches) {
    input.onchange = () => {
      const value = input.type === "radio" ? Number(input.value) : input.checked;
      apply({ [input.name]: value, ...(input.name === "gentle" && AS_THE_PRESET) });
    };
  }
  for (const slider of sliders) {
    slider.oninput = () => showReading(slider);
    slider.onchange = () =>
      apply({ ...timings(), [slider.name]: slider.valueAsNumber, gentle: false });
  }
  one("#reset-timings").onclick = () => apply({ ...AS_THE_PRESET, gentle: false });
  const editKeys = () => new KeyEditor(page, (keys) => apply({ keys }));
  one("#keys").addEventListener("toggle", editKeys, { once: true });
  showInForce();
  setUpDialog(session);
  offerDevices(page, signal);
  if (document.querySelector("#pass-the-phone")) setUpPassThePhone(session, signal);
}

/** @param {HTMLInputElement} slider */
function showReading({ name, value }) {
  setText(one(`#${name}`), interpolate(gettext("%(value)s ms"), { value }, true));
}

/** @type {(page: PlayPage, signal?: AbortSignal) => void} */
function offerDevices(page, signal) {
  const offer = () => one("#settings").classList.add("with-devices");
  if (isRebound(page) || connectedGamepads()?.length) offer();
  addEventListener("gamepadconnected", offer, { signal });
  // A tablet's own keyboard types into boxes only.
  addEventListener("keydown", () => all("input:focus").length || offer(), { signal });
  one("#ask-for-devices").onclick = () => {
    offer();
    one("#keys summary").focus();
  };
}

/** @param {RemoteSession} session */
function setUpDialog(session) {
  const dialog = /** @type {HTMLDialogElement} */ (one("#settings"));
  for (const button of all("[data-command=settings]")) {
    button.onclick = () => {
      session.pause("settings");
      dialog.showModal();
    };
  }
  // `closedby` would do this, but also for the second half of a double tap on the gear.
  let fromOutside = false;
  dialog.onpointerdown = ({ clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    fromOutside = !isGuarded() && (x < left || x > right || y < top || y > bottom);
  };
  dialog.onclick = ({ target }) => {
    if (fromOutside && target === dialog) dialog.close();
  };
}

/** @type {(session: RemoteSession, signal?: AbortSignal) => void} */
function setUpPassThePhone(session, signal) {
  const passThePhone = /** @type {HTMLInputElement} */ (one("#pass-the-phone"));
  passThePhone.addEventListener("change", () => {
    const target = new URL(passThePhone.dataset.leadsTo ?? "", location.href);
    if (passThePhone.checked && session.state) {
      const { game, speed, steady } = session.state;
      target.search = String(new URLSearchParams({ game, speed, steady: String(steady) }));
    }
    location.assign(target);
  });
  const reset = () => (passThePhone.checked = passThePhone.defaultChecked);
  addEventListener("pageshow", reset, { signal });
}
