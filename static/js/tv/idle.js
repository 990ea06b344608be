const IDLE_AFTER_MS = 12000;

/** Marks the page while nobody is using it, so that its buttons can fade. */
export function noticeIdleness() {
  let timer = 0;
  function wake() {
    document.body.classList.remove("idle");
    clearTimeout(timer);
    timer = setTimeout(() => document.body.classList.add("idle"), IDLE_AFTER_MS);
  }
  for (const type of ["pointermove", "pointerdown", "keydown", "focusin"])
    addEventListener(type, wake);
  wake();
}
