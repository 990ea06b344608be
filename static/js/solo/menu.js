import { one } from "../browser/dom.js";

/**
 * Sets up the menu button, for screens too small to keep the navigation in view.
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
