import { one } from "../dom.js";
import { fitPodiumNames } from "../fit.js";
import { outwaitLeftoverTaps } from "../leftover-taps.js";

outwaitLeftoverTaps(one("main"), () => one("#rematch").removeAttribute("disabled"));
addEventListener("resize", fitPodiumNames);
fitPodiumNames();
