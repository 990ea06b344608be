// Escape closes an open list of languages.

addEventListener(
  "keydown",
  (event) => {
    /** @type {HTMLElement | null} */
    const summary = document.querySelector(".languages[open] summary");
    if (event.key !== "Escape" || !summary) return;
    // Escape would also close the menu that holds this list.
    event.stopPropagation();
    summary.click();
    summary.focus();
  },
  true,
);
