// What every page of results does: it fits its names, saves pictures, and follows the night.

import { one } from "../dom.js";
import { fitAll } from "../fit.js";
import { followRevision } from "../revision.js";
import "./picture.js";

const { revision = "", revisionUrl = "" } = one("[data-revision]").dataset;
followRevision(revisionUrl, revision, () => location.reload());
addEventListener("resize", () => fitAll());
fitAll();
