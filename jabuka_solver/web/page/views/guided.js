// The guided game, one sentence at a time. `#guided/3` has step 3, and `#guided` goes on where it was left.
import { Asker } from "../state/ask.js";
import { practiceGame } from "../state/held_game.js";
import { choose, settings } from "../state/settings.js";
import { setup } from "../state/setup.js";
import { bean, laidWord } from "../widgets/beans.js";
import { Board } from "../widgets/board.js";
import { $, button, el, fill, form, problem } from "../widgets/dom.js";
import { guidedOffer } from "../widgets/guided_offer.js";
import { beginPractice } from "../widgets/new_practice.js";
import { WordField } from "../widgets/word_field.js";

const asker = new Asker();
const wordField = new WordField("guided-word", "Your word");
const table = el("div", { id: "guided-board", class: "board" });
const speech = el("div", { class: "speech", role: "status" });
const callIt = el("button", { class: "main" });
const typing = form(call, el("div", { class: "row" }, wordField.input, callIt), wordField.keys);
const next = button("", goOn, { class: "main" });
const picture = el("div");
const telling = el("div", { class: "panel telling" }, picture, next);
const done = el("progress", { "aria-label": "Steps done" });
const bar = el("div", { class: "bar" }, button("Leave", goToPractise), done);
const section = el(
  "section",
  { id: "view-guided", class: "game", "aria-label": "Learn to play", hidden: true },
  table,
  speech,
  typing,
  telling,
  bar,
);
let board;
let shown = setup.guided; // Python's answer about the step

const hasNoGame = () => !practiceGame.game && !practiceGame.queue.length;

function go(details) {
  const arrive = (answer) => {
    // All the steps share one place in the browser's history, so that Back leaves them.
    history.replaceState(history.state, "", `#guided/${answer.step}`);
    choose(answer.button ? { guided_step: answer.step } : { guided: true, guided_step: 0 });
    draw(answer);
  };
  asker.ask("guided", details, arrive, (error) => fill(speech, problem(error)));
}

function call() {
  const text = wordField.take();
  if (text) go({ step: shown.step, text });
}

function goOn() {
  if (shown.button) return go({ step: shown.step + 1 });
  if (hasNoGame()) {
    if (settings.tips === "hidden") choose({ tips: "gentle" });
    beginPractice(setup.puzzles.first_suits.robot, false);
  }
  goToPractise();
}

function goToPractise() {
  location.replace("#practise");
}

/** The guided game is played by the printed rules, and the next game may not be. */
function houseRule() {
  const least = (settings.rules ?? setup.rules).min_length;
  const differs = least !== shown.view.rules.min_length;
  return differs && el("p", {}, `In your own games, a word needs ${least} letters or more.`);
}

function draw(answer) {
  const hadFocus = section.contains(document.activeElement);
  const { step, steps, view, cheer, again, say, button: label, word, twist } = (shown = answer);
  section.dataset.panel = word ? "call" : "telling";
  board.draw(view);
  fill(
    speech,
    el("div", {}, cheer && el("p", { class: again ? "again" : "cheer" }, cheer), el("p", {}, say)),
    word && laidWord(word),
  );
  const [before, after] = twist;
  fill(picture, before && [bean(before), "→", bean({ ...after, from: before.face })]);
  if (!label) fill(picture, houseRule());
  callIt.textContent = label;
  next.textContent = label ?? (hasNoGame() ? "Play a robot" : "Go to Practise");
  Object.assign(done, { max: steps - 1, value: step });
  speech.scrollIntoView({ block: "nearest" }); // With large text, the game scrolls.
  if (hadFocus) (word ? wordField.input : next).focus({ preventScroll: true });
}

export function start() {
  typing.className = "panel typing";
  document.querySelector("main").append(section);
  const type = (letters) => shown.word && wordField.add(letters);
  board = new Board(table, { bean: { verb: "Type", act: type }, word: ({ word }) => type(word) });
  $("table-board").querySelector(".sides").after(guidedOffer());
  $("practice-start").prepend(guidedOffer());
}

export function show([asked]) {
  if (!setup.guided) return location.replace("#practise");
  const step = Number(asked ?? settings.guided_step);
  wordField.word = "";
  // The first step comes with the page, so that nobody waits for Python to begin.
  draw(setup.guided);
  if (Number.isInteger(step) && step > 0 && step < setup.guided.steps) go({ step });
}

export const leave = () => asker.forget();
