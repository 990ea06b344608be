// On any other page of a seated phone: says what is happening, and calls it back for its turn.

import { all, onEachPage, one } from "../browser/dom.js";
import { Link } from "../network/link.js";
import { inPagesLanguage, request } from "../network/requests.js";
import { wakeAudioOnTaps } from "../music/tones.js";
import { callPlayer } from "./phone.js";

const ANSWER_MS = 10000;
const RETRY_MS = 2000;
const CHIME_MS = 800;

const { news = "", socket = "" } = one("#seat-call").dataset;
/** @type {boolean | null} Whether it was their turn already. If so, they are not sent back. */
let wasUp = null;
let asked = 0;

const link = new Link({
  path: () => socket,
  onMessage: ({ same_as: isNoNews }) => isNoNews || fetchNews(),
  onLost() {},
  onRefused() {},
});

async function fetchNews() {
  const attempt = ++asked;
  const response = await request(inPagesLanguage(news), ANSWER_MS);
  const markup = response && response.ok ? await response.text().catch(() => null) : null;
  const [bar] = all("#seat-call");
  if (attempt !== asked || !bar) return;
  if (response && response.status === 404) {
    bar.hidden = true;
    link.close();
  } else if (markup === null) {
    setTimeout(fetchNews, RETRY_MS);
  } else {
    bar.innerHTML = markup;
    showNews(bar);
  }
}

/** @param {HTMLElement} bar */
function showNews(bar) {
  const [isUp, hasEnded] = ["is-up", "has-ended"].map((is) => all(`[data-${is}]`, bar).length > 0);
  const seat = /** @type {HTMLAnchorElement} */ (one("a", bar)).href;
  // A game fills the window, so nothing less than a turn may cover it.
  bar.hidden = hasEnded || (all(".play-area").length > 0 && !isUp);
  if (!hasEnded) for (const tab of all("a.game-night")) tab.setAttribute("href", seat);
  if (isUp && wasUp === false) {
    callPlayer();
    setTimeout(() => location.assign(seat), CHIME_MS);
  }
  if (wasUp === null && !hasEnded) link.open();
  wasUp = isUp;
}

wakeAudioOnTaps(() => wasUp !== null);
onEachPage(fetchNews);
