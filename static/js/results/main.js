import { all, one } from "../dom.js";
import { keepDraft, readDraft } from "../drafts.js";
import { Finale } from "../finale.js";
import { isGuarded } from "../taps.js";

const results = one("#results");
const { outcome } = results.dataset;

function offerButtons() {
  for (const button of all("[data-waits]")) button.removeAttribute("disabled");
}

if (isGuarded()) addEventListener("unguarded", offerButtons);
else offerButtons();

// Once for each outcome: coming back from a replay should not bring the suspense back.
if (results.classList.contains("finale-due") && readDraft("finale") !== outcome) {
  new Finale(results).play();
}
results.classList.remove("finale-due");
keepDraft("finale", () => outcome);
