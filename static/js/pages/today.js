import { Demo } from "../board/demo.js";
import { BoardView } from "../board/view.js";
import { one, pageData } from "../browser/dom.js";

const card = one("[data-demo]");
new Demo(new BoardView(card, pageData().geometry)).follow(card.dataset.demo ?? "");
// Back from the round, the browser may show the page as it was before it.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
