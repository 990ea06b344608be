import { all, one } from "../dom.js";
import { keepDraft, readDraft } from "../drafts.js";
import { Finale } from "../finale.js";
import { request } from "../requests.js";
import { isGuarded } from "../taps.js";

const ANSWER_MS = 5000;

const results = one("#results");
const { outcome } = results.dataset;

function offerButtons() {
  for (const button of all("[data-waits]")) button.removeAttribute("disabled");
}

if (isGuarded()) addEventListener("unguarded", offerButtons);
else offerButtons();

// Once for each outcome: coming back from a replay should not bring the suspense back.
if (results.classList.contains("finale-due") && readDraft("finale") !== outcome) {
  const skip = /** @type {HTMLFormElement} */ (one("#skip"));
  // The screens skip too.
  one("[data-skip]").addEventListener("click", () =>
    request(skip.action, ANSWER_MS, { method: "POST", body: new FormData(skip) }),
  );
  new Finale(results).play();
}
results.classList.remove("finale-due");
keepDraft("finale", () => outcome);
