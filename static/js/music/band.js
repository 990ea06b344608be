// Schedules the screen's music and sound effects.

import { Channel } from "./channel.js";
import { BLEEP, build, SOUNDS } from "./instruments.js";
import { hertz } from "./notation.js";
import { PIECES } from "./pieces.js";
import { Playhead } from "./playhead.js";

/** @import { Instrument } from "./instruments.js" */
/** @import { Fanfare, Look, Mood, Piece } from "./pieces.js" */

export const TICK_MS = 200;
// The rest are in seconds. Notes are booked this far ahead, so that a busy page does not stumble.
const AHEAD = 0.8;
const LEAD_IN = 0.08;
const BREATH_AFTER_FANFARE = 0.5;
const EFFECT_STEP = 0.11;
// Time constants. Even Mute takes a moment, since a sudden stop is a click.
const CHANGE_FADE = 0.06;
const MUTE_FADE = 0.005;

/** Plays one piece at a time, and effects over it. Its owner calls `tick` every `TICK_MS`. */
export class Band {
  /** @param {BaseAudioContext} context */
  constructor(context) {
    this.context = context;
    /** @type {Map<object, Instrument>} Built now, since it would make a first note late. */
    this.instruments = new Map();
    for (const sound of [...Object.values(SOUNDS.bright), ...Object.values(SOUNDS.calm)]) {
      this.instruments.set(sound, build(context, sound));
    }
    this.bleep = build(context, BLEEP);
    /** @type {Mood | null} */
    this.mood = null;
    /** @type {Look} */
    this.look = "bright";
    /** @type {{playhead: Playhead, channel: Channel} | null} */
    this.playing = null;
    /** @type {Map<number, Channel>} One for each volume of effect. */
    this.effects = new Map();
  }

  /**
   * @param {Mood | null} mood
   * @param {Look} look
   */
  accompany(mood, look) {
    this.mood = mood;
    this.look = look;
    if (!this.playing || !this.playing.playhead.piece.loops) return;
    const { playhead } = this.playing;
    const goesOn = mood && PIECES[mood].score === playhead.piece.score && look === playhead.look;
    if (goesOn) playhead.wanted = PIECES[mood];
    else this.stop(CHANGE_FADE);
  }

  /** @param {Fanfare} name It takes the loop's place, and `tick` brings the loop back. */
  fanfare(name) {
    this.stop(CHANGE_FADE);
    this.begin(PIECES[name]);
    this.tick();
  }

  /**
   * @param {number[]} notes In hertz.
   * @param {number} volume
   */
  effect(notes, volume) {
    const channel = this.effects.get(volume) || new Channel(this.context, volume);
    this.effects.set(volume, channel);
    // An attack that is already in the past would be skipped, with a click.
    const start = this.context.currentTime + 0.02;
    notes.forEach((frequency, place) => {
      channel.add(this.bleep(frequency, start + place * EFFECT_STEP, 2 * EFFECT_STEP));
    });
  }

  /** Silences everything, and plays no more until it is asked to. */
  hush() {
    this.mood = null;
    this.stop(MUTE_FADE);
    this.effects.forEach((channel) => channel.close(MUTE_FADE));
    this.effects.clear();
  }

  tick() {
    const now = this.context.currentTime;
    const last = this.playing && this.playing.playhead;
    if (last && last.isSpent && now > last.time + BREATH_AFTER_FANFARE) this.stop(CHANGE_FADE);
    if (!this.playing && this.mood) this.begin(PIECES[this.mood]);
    if (!this.playing) return;
    const { playhead, channel } = this.playing;
    for (const { role, pitch, start, seconds } of playhead.advance(now, now + AHEAD)) {
      const sound = SOUNDS[playhead.look][role];
      const instrument = /** @type {Instrument} */ (this.instruments.get(sound));
      channel.add(instrument(hertz(pitch), start, seconds));
    }
  }

  /**
   * @private
   * @param {Piece} piece
   */
  begin(piece) {
    const playhead = new Playhead(piece, this.look, this.context.currentTime + LEAD_IN);
    this.playing = { playhead, channel: new Channel(this.context, piece.volume) };
  }

  /**
   * @private
   * @param {number} fade
   */
  stop(fade) {
    if (this.playing) this.playing.channel.close(fade);
    this.playing = null;
  }
}
