import { all, csrfToken, one } from "../dom.js";

const list = one("#players");
const boxes = () => /** @type {HTMLInputElement[]} */ (all("input", list));
const names = () => boxes().map((box) => box.value);

/** @param {string[]} values Rows are added if need be, so that a ninth name is not lost. */
function fill(values) {
  while (boxes().length < values.length) {
    const row = list.appendChild(/** @type {HTMLElement} */ (one("li", list).cloneNode(true)));
    const label = interpolate(gettext("Player %(number)s"), { number: boxes().length }, true);
    one("input", row).setAttribute("aria-label", label);
  }
  boxes().forEach((box, place) => (box.value = values[place] ?? ""));
}

/** @param {Event} event */
const placeOf = ({ target }) =>
  all("li", list).findIndex((row) => row.contains(/** @type {Node} */ (target)));

list.addEventListener("keydown", (event) => {
  const next = boxes()[placeOf(event) + 1];
  const box = event.target;
  // Enter on an empty box is left to send the form.
  if (event.key !== "Enter" || !(box instanceof HTMLInputElement) || !box.value || !next) return;
  event.preventDefault();
  next.focus();
});

list.addEventListener("paste", async (event) => {
  const text = event.clipboardData?.getData("text") ?? "";
  if (!/[\n\r\t,;]/.test(text)) return;
  event.preventDefault();
  const place = placeOf(event);
  const body = new URLSearchParams({ text, csrfmiddlewaretoken: csrfToken() });
  /** @type {{names: string[]}} */
  const pasted = await fetch(list.dataset.splitUrl ?? "", { method: "POST", body })
    .then((response) => response.json())
    .catch(() => ({ names: [text.replace(/\s*[\n\r]\s*/g, ", ")] }));
  fill([...names().slice(0, place), ...pasted.names, ...names().slice(place).filter(Boolean)]);
});

list.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest("button");
  if (!button) return;
  const values = names();
  const from = placeOf(event);
  const to = from + Number(button.value);
  if (!(to in values)) return;
  [values[from], values[to]] = [values[to], values[from]];
  fill(values);
  one(`button[value="${button.value}"]`, all("li", list)[to]).focus();
});

one("#shuffle").onclick = () => {
  const left = names().filter((name) => name.trim());
  const draw = () => left.splice(Math.floor(Math.random() * left.length), 1)[0];
  fill(Array.from({ length: left.length }, draw));
};

function showSpeedsOfGame() {
  const game = /** @type {HTMLInputElement} */ (one("[name=game]:checked")).value;
  for (const group of /** @type {HTMLFieldSetElement[]} */ (all("[data-speeds-of]"))) {
    group.hidden = group.disabled = group.dataset.speedsOf !== game;
    if (!group.hidden && !group.querySelector("[name=speed]:checked")) {
      /** @type {HTMLInputElement} */ (one("[data-default]", group)).checked = true;
    }
  }
}

one("#game").addEventListener("change", showSpeedsOfGame);
addEventListener("pageshow", showSpeedsOfGame);
showSpeedsOfGame();
