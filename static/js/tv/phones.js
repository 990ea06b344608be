// What the room's phones put on the screen: who has joined, and their cheers.

import { all, one, setText, show } from "../browser/dom.js";
import { onTheBeat } from "./beat.js";
import { stamp } from "./stamp.js";

const CHEER_PLACES = 4;
// It goes on the next beat after this.
const SHOWN_MS = 1900;

let listed = "";

/** @param {Standings["detail"]} detail */
export function showGuests({ seated, waiting: count }) {
  const words = ngettext(
    "%(count)s phone is waiting for the host",
    "%(count)s phones are waiting for the host",
    count,
  );
  show("asking", count ? interpolate(words, { count }, true) : "");
  if (listed === JSON.stringify(seated)) return;
  listed = JSON.stringify(seated);
  const list = one("#seated");
  list.classList.toggle("many", seated.length > 12);
  // Those who are there stay, so that only a newcomer falls into place.
  for (const gone of all("li", list).slice(seated.length)) gone.remove();
  seated.forEach(({ name, badge }, place) => {
    const guest = list.children[place] || list.appendChild(stamp("#guest"));
    guest.className = badge;
    setText(one("bdi", guest), name);
  });
}

/** Shows cheers in a fixed row of places, so that a whole class costs no more than a few. */
export class Cheers {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.places = Array.from({ length: CHEER_PLACES }, () => ({
      element: root.appendChild(stamp("#cheer")),
      since: -Infinity,
    }));
    this.head = one(".head");
  }

  /** @param {Cheer} cheer */
  show({ sign, name, badge }) {
    const now = performance.now();
    const place =
      this.places.find(({ since }) => now - since >= SHOWN_MS) ||
      this.places.reduce((oldest, each) => (each.since < oldest.since ? each : oldest));
    const { element } = place;
    for (const icon of all("[data-sign]", element)) icon.hidden = icon.dataset.sign !== sign;
    setText(one("bdi", element), name);
    element.className = `${badge} shown`;
    place.since = now;
    this.head.classList.add("cheered");
    const hide = () => {
      if (place.since === now) element.classList.remove("shown");
      this.head.classList.toggle("cheered", all("#cheers .shown").length > 0);
    };
    setTimeout(() => onTheBeat(hide), SHOWN_MS);
  }
}
