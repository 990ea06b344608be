// A club's screen while no night is being played.

import { keepAwake } from "../awake.js";
import { pageData } from "../dom.js";
import { followRevision } from "../revision.js";

const { url, version } = pageData();
followRevision(url, version, () => location.reload());
document.body.dataset.view = "waiting";
keepAwake();
