// Keeps the typed name on the join page, since choosing a language reloads it.

import { all } from "../browser/dom.js";
import { keepDraft, readDraft } from "../browser/drafts.js";

const boxes = () => /** @type {HTMLInputElement[]} */ (all("#name"));

for (const box of boxes()) box.value ||= readDraft("name") ?? "";
keepDraft("name", () => boxes()[0]?.value);
