/** @returns {Gamepad[] | null} Null if the browser keeps them from this page. */
export function connectedGamepads() {
  try {
    return [...navigator.getGamepads()]
      .filter((pad) => pad !== null)
      .filter((pad) => pad.connected);
  } catch {
    return null;
  }
}
