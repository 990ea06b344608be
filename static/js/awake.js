/** Keeps the screen on where the browser allows it, which over plain HTTP it does not. */
export function keepAwake() {
  if (!("wakeLock" in navigator)) return;
  const request = () => document.hidden || navigator.wakeLock.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", request);
  request();
}
