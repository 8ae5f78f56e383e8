// The line that says what just happened, or why it did not. Its height never changes.
import { el, problem } from "./dom.js";
import { openSheet, sheetIsOpen } from "./sheet.js";

export function showNews(node, news, error) {
  const text = error ?? news;
  const changed = node.textContent !== text;
  if (changed) node.textContent = text;
  node.className = error ? "refused" : "";
  const isCut = () => node.scrollHeight > node.clientHeight + 2;
  if (isCut()) node.classList.add("long");
  const showWhole = () =>
    openSheet(error ? "That was not done" : "What happened", problem(error) ?? el("p", {}, text));
  node.onclick = () => isCut() && showWhole();
  if (error && changed && isCut() && !sheetIsOpen()) showWhole();
}
