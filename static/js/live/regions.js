// Replaces those parts of a page that are marked `data-live` and have changed, and no others.

import { all } from "../dom.js";
import { guardAgainstTaps } from "../taps.js";

/** @param {HTMLElement} region Its CSRF tokens differ each time that it is rendered. */
const markupOf = (region) => region.outerHTML.replace(/csrfmiddlewaretoken" value="\w+/g, "");

/** @param {ParentNode} root */
const boxesIn = (root) => /** @type {HTMLInputElement[]} */ (all("[data-draft]", root));

export class Regions {
  /** Make it before any script has changed the page. */
  constructor() {
    this.known = new Map(all("[data-live]").map((each) => [each.dataset.live, markupOf(each)]));
  }

  /** @param {Document} page */
  update(page) {
    for (const region of all("[data-live]")) {
      const name = region.dataset.live;
      const [next] = all(`[data-live="${name}"]`, page);
      if (!next || markupOf(next) === this.known.get(name)) continue;
      this.known.set(name, markupOf(next));
      const focused = document.activeElement;
      const boxes = boxesIn(region);
      // The element stays, so that a screen reader hears what is new in it.
      region.replaceChildren(...next.childNodes);
      region.hidden = next.hidden;
      for (const box of boxesIn(region)) {
        const before = boxes.find((each) => each.dataset.draft === box.dataset.draft);
        if (!before || before.defaultValue !== box.defaultValue) continue;
        box.value = before.value;
        if (before === focused) box.focus();
      }
      guardAgainstTaps();
    }
  }
}
