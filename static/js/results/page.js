// What every page of results does: it fits its names, saves pictures, and follows the night.

import { all } from "../dom.js";
import { keepFitted } from "../fit.js";
import { followRevision } from "../revision.js";
import "./picture.js";

for (const { dataset } of all("[data-revision]")) {
  followRevision(dataset.revisionUrl ?? "", dataset.revision ?? "", () => location.reload());
}
keepFitted();
