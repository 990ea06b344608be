/**
 * @param {(reason: string) => void} interrupt
 * @param {Element | null} well Given if losing sight of it counts.
 */
export function listenForInterruptions(interrupt, well) {
  // Locking the screen hides the page too.
  document.addEventListener("visibilitychange", () => document.hidden && interrupt("hidden"));
  addEventListener("blur", () => interrupt("unfocused"));
  if (!well) return;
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
  sight.observe(well);
}
