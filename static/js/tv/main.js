// The ranking screen.

// First, so that it sees the page as the server sent it.
import { patch } from "../live/patch.js";

import { keepAwake, warnOfSleepOnce } from "../browser/awake.js";
import { onEachPatch, one, pageData, show } from "../browser/dom.js";
import { keepFitted } from "../text/fit.js";
import { CLOSE, Link } from "../network/link.js";
import { keepTrying, request } from "../network/requests.js";
import { onTheBeat } from "./beat.js";
import { Director } from "./director.js";
import { followFrame, frame } from "./frame.js";
import { noticeIdleness } from "./idle.js";
import { screenCode } from "./layout.js";
import { Cheers, showGuests } from "./phones.js";
import { UNKNOWN } from "./winners.js";

const RETRY_AFTER_LIMIT_MS = 10000;
const ADVICE_SHOWN_MS = 10000;
const SMALLEST_TELEVISION_PX = 500;
const PULSE_MS = 1000;
// With no pulse for this long, the device has been asleep.
const ASLEEP_MS = 5000;

/** @type {{games: Record<string, ScreenGame>}} */
const page = pageData();
const director = new Director(page.games);
const cheers = new Cheers(one("#cheers"));
let lastPulse = Date.now();
let connected = false;
/** @type {string | null} The night's version, if this socket has said that the night is over. */
let ended = null;
/** @type {string | null} */
let code = null;
/** @type {number | null} */
let network = null;

/** @param {string} text */
function notify(text) {
  show("notice", text);
  one("#notice").hidden = !text;
}

/** Reconnects if the device has slept, which leaves the socket dead or stale. True if it has. */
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
  path: () => `/ws/tv/${code}/`,
  onMessage(message) {
    if (wokeUp()) return;
    if (!connected) {
      director.startAfresh();
      notify("");
    }
    connected = true;
    if (message.type === "cheer") return onTheBeat(() => cheers.show(message));
    if (message.type === "skip") return director.skipFinale();
    if (message.type === "spotlight") return director.hearSpotlight(message.turns);
    if (message.type !== "standings") return director.hearState(message);
    ended = message.detail.ended;
    showGuests(message.detail);
    followAddress(message.detail.network);
    director.hearStandings(message);
  },
  onLost(cause) {
    connected = false;
    director.loseTouch();
    if (!wokeUp()) notify(cause || gettext("Connection lost. Reconnecting…"));
  },
  onRefused(closedWith, cause) {
    const wasConnected = connected;
    connected = false;
    if (closedWith !== CLOSE.limit) {
      notify("");
      if (!ended) director.endNight(UNKNOWN);
      afterTheEnd.open();
    } else if (wasConnected) {
      // It was dropped for being silent, which a reconnect mends.
      link.open();
    } else {
      notify(cause);
      setTimeout(() => link.open(), RETRY_AFTER_LIMIT_MS);
    }
  },
});

// Watches an ended night: the host may carry it on, staff may void a turn, or a restore may bring
// it back.
const afterTheEnd = new Link({
  path: () => `/ws/nights/${code}/`,
  onMessage({ version }) {
    if (!version) director.endNight(UNKNOWN);
    else if (version !== ended) showNight();
  },
  onLost() {},
  onRefused: () => setTimeout(showNight, RETRY_AFTER_LIMIT_MS),
});

/** @param {number} latest When it changes, the QR codes lead to an address that has gone. */
async function followAddress(latest) {
  const hasChanged = network !== null && network !== latest;
  network = latest;
  if (!hasChanged) return;
  const fetchPage = () =>
    request(location.href, RETRY_AFTER_LIMIT_MS)
      .then((response) => (response && response.ok ? response.text() : null))
      .catch(() => null);
  const markup = await keepTrying(fetchPage, () => network === latest);
  if (markup) patch(new DOMParser().parseFromString(markup, "text/html"));
}

function showNight() {
  [code, ended, connected] = [screenCode(), null, false];
  afterTheEnd.close();
  if (code) return link.open();
  link.close();
  return director.endNight(UNKNOWN);
}

document.body.dataset.view = "waiting";
one(".plain").remove();
setInterval(wokeUp, PULSE_MS);
document.addEventListener("visibilitychange", wokeUp);
keepFitted();
followFrame((mode, isMuted) => {
  director.speaker.turn(isMuted ? "muted" : "on");
  director.setMode(mode);
});
if (!frame) keepAwake();
if (!frame) noticeIdleness();
addEventListener("pagegoing", () => [link, afterTheEnd].forEach((each) => each.close()));
// A phone that is watching is in someone's hand.
if (!frame && Math.min(screen.width, screen.height) >= SMALLEST_TELEVISION_PX) {
  warnOfSleepOnce(one("#may-sleep"));
  setTimeout(() => one("#may-sleep").remove(), ADVICE_SHOWN_MS);
}
// A club's screen goes from one night to the next.
onEachPatch(() => document.querySelector(".join") && screenCode() !== code && showNight());
