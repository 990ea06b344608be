// Escape closes an open list of languages.

addEventListener(
  "keydown",
  (event) => {
    /** @type {HTMLElement | null} */
    const summary = document.querySelector(".languages[open] summary");
    if (event.key !== "Escape" || !summary) return;
    // It is also the key that resumes a game.
    event.stopPropagation();
    summary.click();
    summary.focus();
  },
  true,
);
