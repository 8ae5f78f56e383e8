// What the referee asks about a call: which play it was, or whether the table overrules it.
import { playCards } from "./beans.js";
import { button, el, fill } from "./dom.js";
import { closeSheet, closing, openSheet, sheetIsOpen } from "./sheet.js";

/** They stay behind a button, since the referee is usually right. */
export function overruling({ needs_blank: needsBlank, overrulings }, choose, accept = null) {
  if (!overrulings.length) return accept;
  const node = el("div", { class: "overrule" });
  const show = () => {
    fill(node, el("h3", {}, "Tap what really happened"), playCards(overrulings, choose));
    node.scrollIntoView({ block: "nearest" });
  };
  fill(node, accept, button(needsBlank ? "It used no blank" : "Allow it anyway", show));
  return node;
}

/** The last call again, as another play or by another side. */
function change({ word, side, plays, overrulings }, sides, choose) {
  const caller = ({ name }, other) =>
    other !== side &&
    button(name, () => choose([{ action: "call", side: other, text: word, instead: true }]));
  const ways = [...plays, ...overrulings];
  return [
    el("h3", {}, "Did somebody else call it?"),
    el("div", { class: "names" }, sides.map(caller)),
    ways.length > 1 && [el("h3", {}, "Was it another play?"), playCards(ways, choose)],
  ];
}

function titleOf({ word, legal, is_change: isChange, needs_blank: needsBlank }) {
  if (isChange) return `Change “${word}”`;
  if (!legal) return `“${word}” does not count`;
  return needsBlank ? "Does it use a blank?" : "Which play is it?";
}

let asking = null;

/** Shows a game's open question, if it has one. `dropped` gets the word of a call that is left. */
export function askQuestion(held, dropped) {
  const { question } = held;
  if (!question) {
    if (asking?.isConnected) closeSheet();
    return;
  }
  if (sheetIsOpen()) return;
  const { word, legal, reason, plays, is_change: isChange, instead } = question;
  // An answer to Change takes the place of the last play, which stands until then.
  const choose = closing((moves) =>
    held.answerQuestion(moves.map((move) => ({ instead, ...move }))),
  );
  const drop = () => {
    held.answerQuestion();
    if (!isChange && !instead) dropped(word);
  };
  const accept = !legal && button("OK", closing(drop), { class: "main wide" });
  const parts = isChange
    ? change(question, held.view.sides, choose)
    : [
        reason && el("p", {}, reason),
        playCards(plays, choose),
        overruling(question, choose, accept),
      ];
  asking = el("div", {}, parts);
  openSheet(titleOf(question), asking, { ondismiss: drop });
}
