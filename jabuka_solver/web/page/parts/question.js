// What the referee asks about a call: which play it was, or whether the table overrules it.
import { playCard } from "./beans.js";
import { button, el, fill } from "./dom.js";
import { closeSheet, closing, openSheet, sheetIsOpen } from "./sheet.js";

export const cards = (plays, choose) =>
  el(
    "div",
    { class: "plays" },
    plays.map((card) => playCard(card, () => choose(card.moves))),
  );

/** They stay behind a button, since the referee is usually right. */
export function overruling({ legal, overrulings }, choose) {
  if (!overrulings.length) return null;
  const node = el("div", { class: "overrule" });
  const show = () => {
    fill(node, el("h3", {}, "What does the table allow?"), cards(overrulings, choose));
    node.scrollIntoView({ block: "nearest" });
  };
  fill(node, button(legal ? "It used no blank" : "Allow it anyway", show));
  return node;
}

let asking = null;

/** Shows a game's open question, if it has one. `dropped` gets the word of a call that is left. */
export function askQuestion(held, dropped) {
  const { question } = held;
  if (!question) {
    if (asking && asking === document.querySelector("#sheet .question")) closeSheet();
    return;
  }
  if (sheetIsOpen()) return;
  const { word, legal, reason, plays } = question;
  const choose = closing((moves) => held.answerQuestion(moves));
  const drop = () => {
    held.answerQuestion();
    if (!question.is_change) dropped(word);
  };
  let title = `“${word}” does not count`;
  if (legal) title = question.needs_blank ? "Does it use a blank?" : "Which play is it?";
  asking = el(
    "div",
    { class: "question" },
    reason && el("p", {}, reason),
    cards(plays, choose),
    !legal && button("OK", closing(drop), { class: "main wide" }),
    overruling(question, choose),
  );
  openSheet(title, asking, { ondismiss: drop });
}
