// The two lines that speak to the player: a game's news, and the page's notice.
import { notice } from "../state/notice.js";
import { $, button, el, fill, iconButton, isShown, problem } from "./dom.js";
import { openSheet, sheetIsOpen } from "./sheet.js";

/**
 * What just happened, or why it did not. The line's height never changes.
 * `news` is text, or its sentences, each with a `text` and perhaps the number of its `move`.
 */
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

const noticeParts = ({ topic, text, dismissible, label, act }) => [
  el("span", {}, text),
  label && button(label, act),
  dismissible && iconButton("close", "Dismiss", () => notice.clear(topic)),
];

/** It floats over the top, or takes its row from the top of a game. Either way, no key moves. */
function drawNotice() {
  const newest = notice.newest();
  const game = [...document.querySelectorAll(".game")].find(isShown);
  const [scrolled, room] = [game?.scrollTop, game?.clientHeight];
  fill($("notice"), newest && noticeParts(newest));
  $("notice").classList.toggle("lasting", Boolean(newest?.lasting));
  if (game && game.clientHeight !== room) game.scrollTop = scrolled + room - game.clientHeight;
}

// This cannot wait for main.js, which starts only once state/setup.js has loaded.
addEventListener("notice", drawNotice);
drawNotice();
