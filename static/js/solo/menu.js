import { one } from "../browser/dom.js";

/**
 * The navigation, where the screen is too small to keep it in view.
 * @param {() => void} onOpen
 * @param {() => void} onClose
 * @returns {() => void} Closes it.
 */
export function setUpMenu(onOpen, onClose) {
  const button = one(".menu-button");
  const isOpen = () => button.getAttribute("aria-expanded") === "true";

  function close() {
    if (!isOpen()) return;
    button.setAttribute("aria-expanded", "false");
    onClose();
  }

  button.onclick = () => {
    if (isOpen()) return close();
    button.setAttribute("aria-expanded", "true");
    one(".bar nav a").focus();
    onOpen();
  };
  const languages = one(".bar .languages");
  languages.addEventListener("toggle", () => languages.scrollIntoView({ block: "nearest" }));
  one(".play-area > main").addEventListener("pointerdown", close);
  addEventListener("keydown", ({ key }) => key === "Escape" && close());
  return close;
}
