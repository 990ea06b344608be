const QUIET_MS = 700;

/**
 * Makes `area` ignore taps until the last player has stopped hammering the screen. On a phone its
 * main button lies right under their thumb, so a tap on that counts as hammering too.
 * @param {Element} area
 * @param {() => void} [onQuiet]
 */
export function outwaitLeftoverTaps(area, onQuiet) {
  let timer = setTimeout(wake, QUIET_MS);

  function wake() {
    removeEventListener("pointerdown", waitAgain);
    area.classList.remove("settling");
    onQuiet?.();
  }

  function waitAgain() {
    clearTimeout(timer);
    timer = setTimeout(wake, QUIET_MS);
  }

  area.classList.add("settling");
  addEventListener("pointerdown", waitAgain);
}
