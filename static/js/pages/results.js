import { one } from "../dom.js";
import { outwaitLeftoverTaps } from "../leftover-taps.js";

outwaitLeftoverTaps(() => one("#rematch").removeAttribute("disabled"));
