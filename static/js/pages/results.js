import { all, one } from "../dom.js";
import { fitPodiumNames } from "../fit.js";
import { outwaitLeftoverTaps } from "../leftover-taps.js";

outwaitLeftoverTaps(one("main"), () => {
  for (const button of all("[data-waits]")) button.removeAttribute("disabled");
});
addEventListener("resize", fitPodiumNames);
fitPodiumNames();
