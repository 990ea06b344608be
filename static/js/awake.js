/** Keeps the screen on where the browser allows it, which over plain HTTP it does not. */
export function keepAwake() {
  if (!("wakeLock" in navigator)) return;
  /** @type {WakeLockSentinel | null} */
  let lock = null;
  let asking = false;

  async function ask() {
    if (asking || document.hidden || (lock && !lock.released)) return;
    asking = true;
    // eslint-disable-next-line compat/compat -- It has been found above.
    lock = await navigator.wakeLock.request("screen").catch(() => null);
    asking = false;
  }

  document.addEventListener("visibilitychange", ask);
  // Safari grants it only after a tap or a key.
  for (const type of ["pointerup", "keydown"]) addEventListener(type, ask);
  ask();
}
