// Shows the host who is asking to join, on whichever of their pages is open.

import { NightFollower } from "./night.js";
import { Regions } from "./regions.js";

const regions = new Regions();

new NightFollower((page) => {
  regions.update(page);
  dispatchEvent(new Event("phones"));
});
