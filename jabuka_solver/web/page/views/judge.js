// The Judge view, which settles a dispute about the game on the table and changes nothing.
import { Asker } from "../state/ask.js";
import { tableGame } from "../state/held_game.js";
import { playCards } from "../widgets/beans.js";
import { $, button, el, fill, problem, whenSubmitted } from "../widgets/dom.js";
import { overruling } from "../widgets/referee_question.js";

const asker = new Asker();
let claims = [];
let caller = null;
let drawn = null;

function setCaller(side) {
  caller = side;
  [...$("callers").children].forEach((each, i) =>
    each.setAttribute("aria-pressed", String(i === side)),
  );
}

function clear() {
  asker.forget();
  setCaller(null);
  fill($("verdict"));
}

function drawTable() {
  const { sides, position, rules } = tableGame.view;
  if (drawn === JSON.stringify([position, rules])) return;
  drawn = JSON.stringify([position, rules]);
  claims = [
    { text: "Anything on the table" },
    { text: "The pool alone", make: true },
    ...sides.flatMap(({ name, words }, owner) =>
      words.map(({ word, laid }) => ({ text: `${word} (${name})`, from: laid, owner })),
    ),
  ];
  fill(
    $("played-on"),
    claims.map(({ text }) => el("option", {}, text)),
  );
  fill(
    $("callers"),
    sides.map(({ name }, side) => button(name, () => judge(side))),
  );
  clear();
}

function judge(side) {
  const word = $("called").value.trim();
  if (!word) {
    fill($("verdict"), problem("Type the word first."));
    return $("called").focus();
  }
  setCaller(side);
  const { position, rules } = tableGame.view;
  const claim = claims[$("played-on").selectedIndex];
  const show = (...parts) => {
    fill($("verdict"), el("div", { class: "card" }, parts));
    $("verdict").querySelector("p").scrollIntoView({ block: "center" });
  };
  fill($("verdict"));
  asker.ask(
    "judge",
    { position, rules, word, side, ...claim },
    (answer) => show(verdict(answer, side)),
    (error) => show(problem(error)),
  );
}

function verdict(answer, side) {
  const { word, legal, reason, plays, definition } = answer;
  const play = (moves) => {
    tableGame.send(...moves);
    $("called").value = "";
    location.hash = "#hints";
  };
  let ruling = legal ? "✓ Legal" : "✕ Not legal";
  if (side === null) ruling = legal ? `✓ “${word}” is a word` : `✕ “${word}” does not count`;
  return [
    el("p", { class: `ruling ${legal ? "yes" : "no"}` }, ruling),
    reason && el("p", {}, reason),
    definition && el("p", { class: "small" }, definition),
    legal && side === null && el("p", {}, "To judge the play too, tap who called it."),
    plays.length > 0 && [el("h2", {}, "Tap it to put it on the table"), playCards(plays, play)],
    overruling(answer, play),
  ];
}

export function start() {
  drawTable();
  tableGame.addEventListener("change", drawTable);
  $("called").oninput = clear;
  $("played-on").onchange = () => (caller === null ? clear() : judge(caller));
  whenSubmitted($("judge-form"), () => judge(null));
}

export const show = drawTable;
