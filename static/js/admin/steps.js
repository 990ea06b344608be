// Sends the form for each next step of a long task, and keeps Stop in place meanwhile.

import { all, one } from "../browser/dom.js";

const form = /** @type {HTMLFormElement} */ (one("#next-step"));
const button = one("[type=submit]", form);

/** @returns {Promise<boolean>} Whether there is more to do. */
async function step() {
  const body = new URLSearchParams(/** @type {any} */ (new FormData(form)));
  // Following the last answer's redirect here would use up the messages that it leaves.
  const response = await fetch(location.href, { method: "POST", body, redirect: "manual" });
  if (response.type === "opaqueredirect") return false;
  const next = new DOMParser().parseFromString(await response.text(), "text/html");
  one("#progress").replaceWith(one("#progress", next));
  for (const field of all("[type=hidden]", form)) field.remove();
  form.append(...all("#next-step [type=hidden]", next));
  return true;
}

async function carryOn() {
  button.hidden = one("#stalled").hidden = true;
  try {
    while (await step());
    location.replace(location.href);
  } catch {
    button.hidden = one("#stalled").hidden = false;
  }
}

form.onsubmit = (event) => {
  event.preventDefault();
  carryOn();
};
carryOn();
