// The page on which a contest is played, on the host's device or on a guest's phone. One turn
// follows another here, with whatever comes between them.

import { keepAwake, warnOfSleepOnce } from "../browser/awake.js";
import { all, onEachPage, onEachPatch } from "../browser/dom.js";
import { keepFitted } from "../text/fit.js";
import { Turn } from "../play/turn.js";
import { follower } from "./follow.js";
import { watchFrames } from "./frames.js";
import { listenForNextStep } from "./next-step.js";
import { callPlayer, setUpPhone } from "./phone.js";
import { keepTime } from "./timers.js";

const AFTER_A_REFUSAL_MS = 300;

const isPhone = Boolean(follower.terms.socket?.endsWith("=phone"));
/** @type {Turn | null} */
let turn = null;

follower.isBusy = () => Boolean(turn?.isBusy);
follower.insists = (status) => {
  if (!turn || turn.isOutdated) return turn && "swap";
  // The turn says for itself that it is no longer this device's, until it is so again.
  if (status === 404) return "keep";
  return turn.isRefused ? "swap" : null;
};

onEachPage((signal) => {
  let askedAgain = false;
  function onIdle() {
    // "Play here" asks for a turn once. The server has it now, and knows where it is being played.
    if (turn?.session.state) forgetAskingForTurn();
    if (askedAgain || !turn?.isOutdated) return follower.catchUp();
    askedAgain = true;
    return setTimeout(() => follower.refresh(), turn.session.phase ? 0 : AFTER_A_REFUSAL_MS);
  }
  turn = document.querySelector("#hand-over") && new Turn(onIdle, signal);
  all("main:not([hidden]) #may-sleep").forEach(warnOfSleepOnce);
});

function forgetAskingForTurn() {
  const url = new URL(location.href);
  if (!url.searchParams.has("turn")) return;
  url.searchParams.delete("turn");
  history.replaceState(null, "", url);
}

if (isPhone) {
  setUpPhone(follower.link);
  addEventListener("pageswapped", () => turn && callPlayer());
}
onEachPatch(keepTime);
listenForNextStep();
watchFrames();
keepFitted();
keepAwake();
