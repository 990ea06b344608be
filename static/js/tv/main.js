// The ranking screen.

import { keepAwake, warnOfSleepOnce } from "../awake.js";
import { one, pageData, show } from "../dom.js";
import { keepFitted } from "../fit.js";
import { CLOSE, Link } from "../link.js";
import { followRevision } from "../revision.js";
import { onTheBeat } from "./beat.js";
import { Director } from "./director.js";
import { noticeIdleness } from "./idle.js";
import { Cheers, showGuests } from "./phones.js";

const RETRY_AFTER_LIMIT_MS = 10000;
const ADVICE_SHOWN_MS = 10000;
const SMALLEST_TELEVISION_PX = 500;
const PULSE_MS = 1000;
// With no pulse for this long, the device has been asleep.
const ASLEEP_MS = 5000;

/** @type {{socket: string, revisionUrl: string, highlightUrl: string, games: Record<string, ScreenGame>, follows: {url: string, version: string} | null}} */
const page = pageData();
const director = new Director(page.games, page.highlightUrl);
const cheers = new Cheers(one("#cheers"));
let lastPulse = Date.now();
let connected = false;
/** @type {string | null} The night's revision, if this socket has said that the night is over. */
let ended = null;

/** @param {string} text */
function notify(text) {
  show("notice", text);
  one("#notice").hidden = !text;
}

/** After a sleep, the socket is dead or full of old news. A new one brings the present. */
function wokeUp() {
  if (document.hidden) return false;
  const slept = Date.now() - lastPulse > ASLEEP_MS && document.body.dataset.view !== "closed";
  lastPulse = Date.now();
  if (slept) {
    connected = false;
    link.open();
  }
  return slept;
}

const link = new Link({
  path: () => page.socket,
  onMessage(message) {
    if (wokeUp()) return;
    if (!connected) {
      director.startAfresh();
      notify("");
    }
    connected = true;
    if (message.type === "cheer") return void onTheBeat(() => cheers.show(message));
    if (message.type === "skip") return director.skipFinale();
    if (message.type !== "standings") return director.hearState(message);
    ended = message.detail.ended;
    showGuests(message.detail);
    director.hearStandings(message);
  },
  onLost(cause) {
    connected = false;
    if (!wokeUp()) notify(cause || gettext("Connection lost. Reconnecting…"));
  },
  onRefused(code, cause) {
    const wasConnected = connected;
    connected = false;
    if (code !== CLOSE.limit) {
      notify("");
      // The host may carry the night on, and staff may void a turn.
      if (ended) followRevision(page.revisionUrl, ended, () => link.open());
      else director.endNight([]);
      ended = null;
    } else if (wasConnected) {
      // It was dropped for being silent, which a reconnect mends.
      link.open();
    } else {
      notify(cause);
      setTimeout(() => link.open(), RETRY_AFTER_LIMIT_MS);
    }
  },
});

document.body.dataset.view = "waiting";
one(".plain").remove();
setInterval(wokeUp, PULSE_MS);
document.addEventListener("visibilitychange", wokeUp);
keepFitted();
keepAwake();
noticeIdleness();
if (page.follows) followRevision(page.follows.url, page.follows.version, () => location.reload());
// A phone that is watching is in someone's hand.
if (Math.min(screen.width, screen.height) >= SMALLEST_TELEVISION_PX) {
  warnOfSleepOnce(one("#may-sleep"));
  setTimeout(() => one("#may-sleep").remove(), ADVICE_SHOWN_MS);
}
link.open();
