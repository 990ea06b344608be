const QUIET_MS = 700;

/**
 * Makes an area ignore clicks until whoever was playing has stopped hammering the screen.
 * @param {HTMLElement} area
 * @param {() => void} [onQuiet]
 */
export function ignoreLeftoverTaps(area, onQuiet) {
  const listening = new AbortController();
  const { signal } = listening;
  let timer = 0;
  const waitForQuiet = () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      listening.abort();
      onQuiet?.();
    }, QUIET_MS);
  };
  area.addEventListener("click", (event) => event.preventDefault(), { signal });
  // Someone who is eager to press the main button must not keep it waiting by doing so.
  area.addEventListener(
    "pointerdown",
    ({ target }) => /** @type {Element} */ (target).closest(".primary") || waitForQuiet(),
    { signal },
  );
  waitForQuiet();
}
