import { one } from "../dom.js";

/**
 * The navigation, where the screen is too small to keep it in view.
 * @param {() => void} onOpen
 * @returns {() => void} Closes it.
 */
export function setUpMenu(onOpen) {
  const button = one(".menu-button");
  const close = () => button.setAttribute("aria-expanded", "false");
  button.onclick = () => {
    if (button.getAttribute("aria-expanded") === "true") return close();
    button.setAttribute("aria-expanded", "true");
    onOpen();
  };
  one(".table > main").addEventListener("pointerdown", close);
  addEventListener("keydown", ({ key }) => key === "Escape" && close());
  return close;
}
