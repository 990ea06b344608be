// Small comforts for every ordinary page. Each page works without them.

import { all, one, setText } from "../dom.js";
import "./downloads.js";

const format = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
for (const time of /** @type {HTMLTimeElement[]} */ (all("time[datetime]"))) {
  setText(time, format.format(new Date(time.dateTime)));
}

// Over plain HTTP there is no clipboard, so the button selects the text for copying by hand.
for (const button of all("[data-copies]")) {
  const source = /** @type {HTMLInputElement} */ (one(button.dataset.copies ?? ""));
  button.hidden = false;
  button.onclick = async () => {
    source.select();
    try {
      await navigator.clipboard.writeText(source.value);
      setText(button, gettext("Copied"));
    } catch {
      setText(button, gettext("Selected: now copy it"));
    }
  };
}
