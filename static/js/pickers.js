// Escape closes an open list of colours or languages.

addEventListener(
  "keydown",
  (event) => {
    /** @type {HTMLElement | null} */
    const summary = document.querySelector(".colours[open] summary, .languages[open] summary");
    if (event.key !== "Escape" || !summary) return;
    // It is also the key that resumes a game.
    event.stopPropagation();
    summary.click();
    summary.focus();
  },
  true,
);
