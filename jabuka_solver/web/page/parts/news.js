// The line that says what just happened, or why it did not. Its height never changes.
import { el, fill, problem } from "./dom.js";
import { openSheet, sheetIsOpen } from "./sheet.js";

/** `news` is text, or its sentences, each with a `text` and perhaps the number of its `move`. */
export function showNews(node, news, error) {
  const parts = !error && Array.isArray(news) ? news : [{ text: error ?? news }];
  const text = parts.map((part) => part.text).join(" ");
  const changed = node.textContent !== text;
  const drawn = (part, i) => [i > 0 && " ", el("span", { "data-move": part.move }, part.text)];
  if (changed) fill(node, parts.map(drawn));
  node.className = error ? "refused" : "";
  const isCut = () => node.scrollHeight > node.clientHeight + 2;
  if (isCut()) node.classList.add("long");
  const showWhole = () =>
    openSheet(error ? "That was not done" : "What happened", problem(error) ?? el("p", {}, text));
  node.onclick = () => isCut() && showWhole();
  if (error && changed && isCut() && !sheetIsOpen()) showWhole();
}
