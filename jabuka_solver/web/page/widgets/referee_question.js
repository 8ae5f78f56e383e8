// What the referee asks about a call: which play it was, or whether the table overrules it.
import { playCards } from "./beans.js";
import { button, counted, el, fill } from "./dom.js";
import { closeSheet, closing, openSheet, sheetIsOpen } from "./sheet.js";

/** They stay behind a button, since the referee is usually right. */
export function overruling({ overrulings }, choose, accept = null) {
  if (!overrulings.length) return accept;
  const node = el("div", { class: "overrule" });
  const show = () => {
    fill(node, el("h3", {}, "Tap what really happened"), playCards(overrulings, choose));
    node.scrollIntoView({ block: "nearest" });
  };
  fill(node, accept, button("Allow it anyway", show));
  return node;
}

export const onlyWithBlanks = ({ blanks }) => `Legal only with ${counted(blanks, "blank")}`;

/** Beside a legal call, the way to the ruling on a refused play that may have been meant. */
export function otherPlay(ruling, show) {
  if (!ruling.reason) return null;
  const text = ruling.not_on ? `It was played on “${ruling.not_on}”` : "It used no blank";
  const refused = { ...ruling, legal: false, blanks: 0, plays: [], is_change: false, made: null };
  return el(
    "div",
    { class: "overrule" },
    button(text, () => show(refused)),
  );
}

/** The last call again, by another side or as another play. A refused play shows its rule first. */
function change(ruling, sides, choose, ways) {
  const { word, side, legal, reason, plays, overrulings } = ruling;
  const caller = ({ name }, other) =>
    other !== side &&
    button(name, () => choose([{ action: "call", side: other, text: word, instead: true }]));
  const hasOthers = legal ? plays.length > 1 || Boolean(reason) : overrulings.length > 1;
  return [
    el("h3", {}, "Did somebody else call it?"),
    el("div", { class: "names" }, sides.map(caller)),
    hasOthers && [el("h3", {}, "Was it another play?"), ways],
  ];
}

function titleOf(question) {
  const { word, legal, blanks, is_change: isChange } = question;
  if (isChange) return `Change “${word}”`;
  if (!legal) return `Not legal: “${word}”`;
  return blanks ? onlyWithBlanks(question) : "Which play is it?";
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
  const { word, side, is_change: isChange, instead } = question;
  // A question that an older version stored lacks its ruling, so the call is made again.
  if ("needs_blank" in question && !isChange)
    return held.answerQuestion([{ action: "call", side, text: word }]);
  // An answer to Change takes the place of the last play, which stands until then.
  const choose = closing((moves) =>
    held.answerQuestion(moves.map((move) => ({ instead, ...move }))),
  );
  const drop = () => {
    held.answerQuestion();
    if (!isChange && !instead) dropped(word);
  };
  const accept = button("OK", closing(drop), { class: "main wide" });
  const ways = (ruling) => {
    if (ruling.legal) return [playCards(ruling.plays, choose), otherPlay(ruling, show)];
    if (ruling.is_change) return [el("p", {}, ruling.reason), overruling(ruling, choose)];
    return [
      el("p", {}, ruling.reason),
      instead && el("p", {}, "The play that was entered stays, until you tap Undo."),
      overruling(ruling, choose, accept),
    ];
  };
  const show = (ruling) => {
    const { sides } = held.view;
    asking = el(
      "div",
      {},
      // Calls may have waited for the server, so this need not be the last that was typed.
      el("p", { class: "caller" }, `${sides[side].name} called “${word}”.`),
      ruling.is_change ? change(ruling, sides, choose, ways(ruling)) : ways(ruling),
    );
    openSheet(titleOf(ruling), asking, { ondismiss: drop });
  };
  show(question);
}
