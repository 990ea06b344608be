/** @import { Instrument } from "./instruments.js" */

/** Notes that can be faded together, those yet to begin included. It leaves no node behind. */
export class Channel {
  /**
   * @param {BaseAudioContext} context
   * @param {number} volume
   */
  constructor(context, volume) {
    this.fader = new GainNode(context, { gain: volume });
    this.fader.connect(context.destination);
    this.sounding = 0;
    this.isClosed = false;
  }

  /** @param {ReturnType<Instrument>} note */
  add({ source, output }) {
    output.connect(this.fader);
    this.sounding++;
    source.onended = () => {
      output.disconnect();
      this.sounding--;
      this.leaveIfDone();
    };
  }

  /** @param {number} fade A time constant, in seconds. */
  close(fade) {
    this.fader.gain.setTargetAtTime(0, this.fader.context.currentTime, fade);
    this.isClosed = true;
    this.leaveIfDone();
  }

  /**
   * Disconnects once closed and silent. A note cut off sooner may never end, and never be freed.
   * @private
   */
  leaveIfDone() {
    if (this.isClosed && !this.sounding) this.fader.disconnect();
  }
}
