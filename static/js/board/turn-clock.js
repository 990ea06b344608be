import { clock, show } from "../browser/dom.js";

/** Shows the time left in a turn. The server enforces the limit; this only counts along. */
export class TurnClock {
  constructor() {
    this.timer = 0;
    this.basis = "";
  }

  /**
   * @param {State} state
   * @param {boolean} running
   */
  follow({ time, time_limit: limit }, running) {
    const basis = `${limit} ${time} ${running}`;
    if (limit === null || basis === this.basis) return;
    this.basis = basis;
    const endsAt = performance.now() + limit - time;
    const tick = () => {
      const left = Math.max(0, endsAt - performance.now());
      show("time-left", clock(left + 999));
      if (running && left) this.timer = setTimeout(tick, (left % 1000) + 1);
    };
    clearTimeout(this.timer);
    tick();
  }

  stop() {
    clearTimeout(this.timer);
    this.basis = "";
  }
}
