import { ignoreLeftoverTaps } from "../leftover-taps.js";
import { one } from "../dom.js";

const rematch = /** @type {HTMLButtonElement} */ (one("#rematch"));
rematch.disabled = true;
ignoreLeftoverTaps(document.body, () => (rematch.disabled = false));
