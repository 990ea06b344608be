import { unfold } from "../board/frames.js";

const WINDOWS_KEPT = 12;

/** Frames from the server's engine, fetched a window of time at once. */
export class FrameLoader {
  /** @param {{framesUrl: string, windowMs: number, duration: number}} page */
  constructor(page) {
    this.page = page;
    /** @type {Map<number, Promise<Frame[]>>} */
    this.windows = new Map();
  }

  /** @param {number} time */
  async frameAt(time) {
    const { windowMs, duration } = this.page;
    const number = Math.floor(time / windowMs);
    const frames = await this.window(number);
    // Fetched ahead so that playback does not stall. A failure shows when it is needed.
    if ((number + 1) * windowMs <= duration) this.window(number + 1).catch(() => {});
    return frames.filter((frame) => frame.time <= time).pop() ?? frames[0];
  }

  /**
   * @private
   * @param {number} number
   */
  window(number) {
    const frames = this.windows.get(number) ?? this.fetch(number);
    this.windows.delete(number);
    this.windows.set(number, frames);
    if (this.windows.size > WINDOWS_KEPT) this.windows.delete([...this.windows.keys()][0]);
    return frames;
  }

  /**
   * @private
   * @param {number} number
   * @returns {Promise<Frame[]>}
   */
  async fetch(number) {
    try {
      const response = await fetch(`${this.page.framesUrl}?window=${number}`);
      if (!response.ok) throw new Error(response.statusText);
      return unfold(await response.json());
    } catch (error) {
      this.windows.delete(number);
      throw error;
    }
  }
}
