// The Judge view, which settles a dispute about the game on the table and changes nothing.
import { Asker } from "../state/ask.js";
import { tableGame } from "../state/held_game.js";
import { playCard, playCards } from "../widgets/beans.js";
import { $, button, el, fill, problem, whenSubmitted } from "../widgets/dom.js";
import { onlyWithBlanks, otherPlay, overruling } from "../widgets/referee_question.js";

const asker = new Asker();
let claims = [];
let caller = null;
let drawn = null;
let claimHasWord = false;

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

/** What a word was played on says nothing about the next word. */
function typed() {
  if (claimHasWord) $("played-on").selectedIndex = 0;
  claimHasWord = false;
  clear();
}

function claimed() {
  claimHasWord = Boolean($("called").value.trim());
  if (caller === null) clear();
  else judge(caller);
}

function drawTable() {
  const { sides, position, rules, ending } = tableGame.view;
  const table = JSON.stringify([position, rules, ending]);
  if (drawn === table) return;
  drawn = table;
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

/** A word that the side has played is judged as it was made, unless it is called `anew`. */
function judge(side, anew = false) {
  const word = $("called").value.trim();
  if (!word) {
    fill($("verdict"), problem("Type the word first."));
    return $("called").focus();
  }
  setCaller(side);
  claimHasWord = true;
  const { game, view } = tableGame;
  const claim = claims[$("played-on").selectedIndex];
  fill($("verdict"));
  asker.ask(
    "judge",
    { game, position: view.position, rules: view.rules, word, side, anew, ...claim },
    showRuling,
    (error) => showCard(problem(error)),
  );
}

function showCard(...parts) {
  fill($("verdict"), el("div", { class: "card" }, parts));
  $("verdict").querySelector("p").scrollIntoView({ block: "center" });
}

function headline(ruling) {
  const { word, side, legal, blanks, not_on: notOn } = ruling;
  const line = (tone, text) => el("p", { class: `ruling ${tone}` }, text);
  if (!legal) return line("no", side === null ? `✕ “${word}” does not count` : "✕ Not legal");
  if (side === null) return line("yes", `✓ “${word}” is a word`);
  if (blanks) return line("", onlyWithBlanks(ruling));
  return notOn ? line("", `Legal, but not on “${notOn}”`) : line("yes", "✓ Legal");
}

function showRuling(ruling) {
  const { side, legal, reason, plays, definition, first, made } = ruling;
  const play = (moves) => {
    tableGame.send(...moves);
    $("called").value = "";
    location.hash = "#hints";
  };
  const offered = [el("h2", {}, "Tap it to put it on the table"), playCards(plays, play)];
  showCard(
    first && el("p", { class: "heading" }, first),
    headline(ruling),
    !legal && el("p", {}, reason),
    made && el("p", {}, `What happened: ${made}`),
    definition && el("p", { class: "small" }, definition),
    legal && side === null && !first && el("p", {}, "To judge the play too, tap who called it."),
    made ? plays.map((card) => playCard(card)) : plays.length > 0 && offered,
    legal ? otherPlay(ruling, showRuling) : overruling(ruling, play),
    ruling.may_be_new &&
      el(
        "div",
        { class: "overrule" },
        button("It was called a second time", () => judge(side, true)),
      ),
  );
}

export function start() {
  drawTable();
  tableGame.addEventListener("change", drawTable);
  $("called").oninput = typed;
  $("played-on").onchange = claimed;
  whenSubmitted($("judge-form"), () => judge(null));
}

export const show = drawTable;
