/**
 * @param {(reason: string) => void} interrupt
 * @param {Element | null} well If given, scrolling it out of sight interrupts too.
 * @param {AbortSignal} [signal]
 */
export function listenForInterruptions(interrupt, well, signal) {
  // Locking the screen hides the page too.
  const onHidden = () => document.hidden && interrupt("hidden");
  document.addEventListener("visibilitychange", onHidden, { signal });
  addEventListener("blur", () => interrupt("unfocused"), { signal });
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
  signal?.addEventListener("abort", () => sight.disconnect());
}
