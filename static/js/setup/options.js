import { all, one, setText } from "../browser/dom.js";
import { explainChosenSpeed } from "./speed-summary.js";

/** @typedef {Record<string, number | boolean | null>} Preset */

/** @param {string} selector */
const input = (selector) => /** @type {HTMLInputElement} */ (one(selector));

/** @type {(box: HTMLInputElement, value: Preset[string]) => boolean} */
const holds = (box, value) =>
  box.type === "checkbox" ? box.checked === value : box.value === String(value ?? "");

/**
 * Wires up the presets, which only fill in the options. The one that matches shows as chosen.
 * @param {Preset[]} presets
 * @returns {() => void} Call when the options have been changed by a script.
 */
export function setUpOptions(presets) {
  const radios = /** @type {HTMLInputElement[]} */ (all("[name=preset]"));
  const options = /** @type {HTMLDetailsElement} */ (one("#options"));

  const party = input("[name=party]");

  function showPreset() {
    for (const [place, preset] of presets.entries()) {
      const values = Object.entries(party.checked ? { party: preset.party } : preset);
      radios[place].checked = values.every(([name, value]) =>
        holds(input(`[name=${name}]`), value),
      );
    }
    for (const part of all("[data-not-in-a-party]")) part.hidden = party.checked;
    // Nothing else on the page would say what is in force.
    const isOnACard = radios.some((radio) => radio.checked && !options.contains(radio));
    options.open ||= !isOnACard || !(party.checked || input("[name=same_pieces]").checked);
  }

  for (const [place, preset] of presets.entries()) {
    radios[place].addEventListener("input", () => {
      for (const [name, value] of Object.entries(preset)) {
        const box = input(`[name=${name}]`);
        if (box.type === "checkbox") box.checked = Boolean(value);
        else box.value = String(value ?? "");
      }
      showPreset();
    });
  }
  options.addEventListener("input", showPreset);
  // Without a warm-up, newcomers have no score to be evened out by.
  input("[name=even_out]").addEventListener("input", () => {
    input("[name=warm_up]").checked = input("[name=even_out]").checked;
  });
  // A browser cannot point out a wrong value in a box that is folded away.
  options.addEventListener("invalid", () => (options.open = true), true);
  for (const choice of all("#game, [data-speeds-of]")) {
    choice.addEventListener("input", showSpeedsOfGame);
  }
  for (const cards of all("[data-kinds]")) cards.hidden = false;
  one("#party-switch").hidden = true;
  return () => {
    showSpeedsOfGame();
    showPreset();
  };
}

function showSpeedsOfGame() {
  const game = input("[name=game]:checked").value;
  for (const group of /** @type {HTMLFieldSetElement[]} */ (all("[data-speeds-of]"))) {
    group.hidden = group.disabled = group.dataset.speedsOf !== game;
    if (!group.hidden && !group.querySelector("[name=speed]:checked")) {
      /** @type {HTMLInputElement} */ (one("[data-default]", group)).checked = true;
    }
    explainChosenSpeed(group);
  }
  const speed = one("[data-speeds-of]:enabled :checked + span").textContent;
  setText(
    one("#chosen-game"),
    `${input("[name=game]:checked").getAttribute("aria-label")} · ${speed}`,
  );
}
