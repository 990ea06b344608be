// Counts down to the times that the server has set. It gives each as the milliseconds left.

import { all, setText } from "../browser/dom.js";

/** @type {WeakSet<Element>} */
const running = new WeakSet();

/** Starts the timers that are not yet running. Call when the page has new parts. */
export function keepTime() {
  for (const element of all("[data-counts-down], [data-appears-in]")) {
    if (running.has(element)) continue;
    running.add(element);
    const { countsDown, appearsIn } = element.dataset;
    if (countsDown) countDown(element, performance.now() + Number(countsDown));
    else setTimeout(() => (element.hidden = false), Number(appearsIn));
  }
}

/** @type {(element: HTMLElement, endsAt: number) => void} */
function countDown(element, endsAt) {
  const left = Math.max(0, endsAt - performance.now());
  setText(element, Math.ceil(left / 1000));
  if (left && element.isConnected) setTimeout(() => countDown(element, endsAt), (left % 1000) + 1);
}
