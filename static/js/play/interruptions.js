import { one } from "../dom.js";

/**
 * @param {(reason: string) => void} interrupt
 * @param {boolean} watchWell Whether losing sight of the well counts.
 */
export function listenForInterruptions(interrupt, watchWell) {
  // Locking the screen hides the page too.
  document.addEventListener("visibilitychange", () => document.hidden && interrupt("hidden"));
  addEventListener("blur", () => interrupt("unfocused"));
  if (!watchWell) return;
  let wasInSight = false;
  const sight = new IntersectionObserver(
    (entries) => {
      for (const { intersectionRatio } of entries) {
        const inSight = intersectionRatio >= 0.5;
        if (wasInSight && !inSight) interrupt("off_screen");
        wasInSight = inSight;
      }
    },
    { threshold: 0.5 },
  );
  sight.observe(one("#well"));
}
