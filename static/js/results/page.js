// What every page of results does: it fits its names, saves pictures, and follows the night.

import { celebrateNight } from "../confetti.js";
import { all } from "../dom.js";
import { keepDraft, readDraft } from "../drafts.js";
import { keepFitted } from "../fit.js";
import { followRevision } from "../revision.js";
import "./picture.js";

for (const { dataset } of all("[data-revision]")) {
  followRevision(dataset.revisionUrl ?? "", dataset.revision ?? "", () => location.reload());
}
keepFitted();

// Once for each ending: coming back from a replay should not bring it back.
for (const { textContent: outcome } of all(".of-the-night")) {
  if (readDraft("night") !== outcome) celebrateNight();
  keepDraft("night", () => outcome);
}
