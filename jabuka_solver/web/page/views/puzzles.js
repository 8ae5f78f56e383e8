// The Puzzles view: one table at a time, which is new, the daily one, a card or a spelling.
import { Refusal } from "../state/ask.js";
import { heldPuzzle as held } from "../state/held_puzzle.js";
import { today, whenChanged } from "../state/progress.js";
import { placeOf, spellings, untried } from "../state/spellings.js";
import { playCard, playCards } from "../widgets/beans.js";
import { Board } from "../widgets/board.js";
import {
  $,
  button,
  capital,
  counted,
  el,
  fill,
  isShown,
  problem,
  whenSubmitted,
} from "../widgets/dom.js";
import { openTwists } from "../widgets/guide.js";
import { lastingOffer } from "../widgets/lasting.js";
import { showNews } from "../widgets/messages.js";
import { puzzleChoices, standingInWords } from "../widgets/puzzle_choices.js";
import { guardFinalButtons } from "../widgets/second_taps.js";
import { closing, confirmFirst, openSheet } from "../widgets/sheet.js";
import { openSpellings } from "../widgets/spelling_list.js";
import { WordField } from "../widgets/word_field.js";
import { openWord } from "../widgets/word_sheet.js";

const wordField = new WordField("puzzle-word", "Your word");
const startParts = el("div");
let board;
let busy = false;
let isJudging = false;
let redrawSheet = () => {};

const refresh = () => held.lookAtProgress();

/** One thing at a time: whoever sees no answer will tap again, and means it once. */
async function alone(act) {
  if (busy) return;
  busy = true;
  draw();
  try {
    await act();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    openSheet("That was not done", problem(error.message));
  } finally {
    busy = false;
    draw();
  }
}

const startNew = () => alone(() => held.start());
const cards = () => alone(() => held.cards());
const daily = () => alone(() => held.daily());
const spelling = () => alone(() => held.spelling());
const waysToGoOn = () => puzzleChoices(startNew, daily, spelling);

const answer = (move) =>
  alone(async () => {
    isJudging = true;
    draw();
    const verdict = await held.answer(move).finally(() => (isJudging = false));
    const { result, why, choices } = verdict ?? {};
    if (result === "choose") {
      const choose = closing(([{ laid, from }]) => answer({ laid, from }));
      openSheet(why, playCards(choices, choose), { ondismiss: () => wordField.offer(move.text) });
      for (const card of $("sheet").querySelectorAll(".play")) card.dataset.final = "";
    } else if (result === "illegal") {
      wordField.offer(move.text ?? "");
    }
  });

function hint() {
  if (busy || held.hint()) return;
  draw();
  const steps = held.posed.hints.map((text) => el("li", {}, text));
  openSheet("All the hints", el("ol", {}, steps));
}

function askToRemove() {
  if (busy) return;
  const { puzzle } = held.stored;
  // Another tab may go on to another card while the question is open.
  const remove = () => held.stored.puzzle === puzzle && alone(() => held.remove());
  const text = "It will never come back. Your level stays as it is.";
  confirmFirst("Remove this card?", text, "Remove it", "Keep it", remove, { final: true });
}

const isCard = () => Boolean(held.stored.is_card || held.stored.back);

function openChoices() {
  const parts = el("div");
  redrawSheet = () => parts.isConnected && drawStanding(parts);
  const remove = isCard() && button("Remove this card", askToRemove, { class: "wide" });
  openSheet("Puzzles", el("div", {}, remove, waysToGoOn(), parts));
  redrawSheet();
  refresh();
}

function drawStanding(node) {
  const { stands } = held;
  fill(
    node,
    standingInWords(stands, () => refresh().then(() => held.record()), cards),
  );
  node.parentNode.querySelector(".done").textContent = stands?.daily_done ? " · done ✓" : "";
}

function drawSolution() {
  const { stored, posed, stands } = held;
  const grown = stored.grew && stands?.level;
  const { verdict, solution } = posed;
  const shown = (play) =>
    play ? playCard(play, () => openWord(play)) : el("p", { class: "heading" }, posed.waiting);
  const right = verdict?.result === "right";
  const title = right ? "Right!" : verdict ? "Not the best" : "The answer";
  const first = verdict ?? solution;
  const differs = JSON.stringify(solution.play?.moves) !== JSON.stringify(first.play?.moves);
  const another = stored.spelling ? "From your list" : "Another answer";
  fill(
    $("solution"),
    el("p", { class: right ? "ruling yes" : "ruling" }, title),
    grown && el("p", { class: "grew" }, `You are up to level ${grown.level}, as a ${grown.title}!`),
    shown(first.play),
    differs && !right && [el("h3", {}, "This is better"), shown(solution.play)],
    el("p", {}, first.why),
    differs && right && [el("h3", {}, another), shown(solution.play)],
    verdict?.estimated && el("p", { class: "small" }, "This rests on estimated bean counts."),
    stored.back && stored.back_said === today() && el("p", { class: "comes-back" }, stored.back),
    lastingOffer(),
  );
}

const dayInWords = (day) =>
  new Date(`${day}T12:00`).toLocaleDateString("en-GB", { day: "numeric", month: "long" });

function sourceInWords({ stored, posed }) {
  if (stored.daily) return `Daily puzzle, ${dayInWords(stored.daily)}`;
  if (stored.spelling) return `Spelling ${placeOf(stored.spelling)} of ${spellings.words.length}`;
  return stored.is_card ? "Your card" : capital(posed.level);
}

function draw() {
  const { stored, posed, stands, fault } = held;
  $("puzzle-start").hidden = Boolean(stored.puzzle);
  $("puzzle").hidden = !(stored.puzzle && posed);
  $("view-puzzles").setAttribute("aria-busy", String(busy));
  if (!stored.puzzle) drawStanding(startParts);
  if (!isShown($("puzzle"))) return;

  const { over, hints } = stored;
  const due = !stored.spelling && stands?.due && `${counted(stands.due, "card")} due`;
  const about = [sourceInWords(held), posed.title, due].filter(Boolean).join(" · ");
  fill($("task"), el("span", { class: "small" }, about), posed.task);
  $("puzzle").dataset.panel = over ? "solution" : "call";
  for (const id of ["puzzle-hint", "twists", "give-up", "skip-puzzle"]) $(id).hidden = over;
  $("puzzle-hint").textContent = hints < posed.hints.length ? "Hint" : "Hints";
  $("puzzle-wait").hidden = over || !posed.may_wait;
  $("remove-card").hidden = !over || !isCard();
  $("next-puzzle").hidden = !over;
  $("next-puzzle").textContent = stored.spelling && !untried().length ? "Finish" : "Next";
  $("puzzle-board").toggleAttribute("data-repeats", !over);
  board.draw(posed.view);
  const hinted = posed.hints.slice(0, hints).join(" ");
  const usual = held.news ?? "Tap beans or letters to spell your word.";
  if (over) drawSolution();
  else if (isJudging && posed.may_wait) showNews($("puzzle-news"), "Playing that out…");
  else showNews($("puzzle-news"), hinted || usual, fault);
}

/** While a puzzle is open, a tap on a laid word types its nearest bean. */
function typeLaidBean(event) {
  const word = event.target.closest(".word");
  if (!word || held.stored.over || event.detail === 0) return;
  event.stopPropagation();
  const distance = (bean) => {
    const { x, y, width, height } = bean.getBoundingClientRect();
    return Math.hypot(x + width / 2 - event.clientX, y + height / 2 - event.clientY);
  };
  const [nearest] = [...word.querySelectorAll(".bean")].sort((a, b) => distance(a) - distance(b));
  wordField.add(nearest.textContent);
}

export function start() {
  const heading = el("div", { class: "row spread" }, el("h2", {}, "Puzzles"));
  const card = el("div", { class: "card" });
  const drawCard = () => fill(card, heading, waysToGoOn(), startParts);
  drawCard();
  addEventListener("brought", drawCard);
  fill($("puzzle-start"), card);
  board = new Board($("puzzle-board"), {
    bean: { verb: "Type", act: (face) => wordField.add(face) },
    word: (word) => openWord(word),
  });
  fill(
    $("answer"),
    el("div", { class: "row" }, wordField.input, el("button", { class: "main" }, "Call it")),
    wordField.keys,
  );
  whenSubmitted($("answer"), () => {
    const text = !busy && wordField.take();
    if (text) answer({ text });
  });
  $("puzzle-wait").onclick = () => answer({});
  $("puzzle-board").addEventListener("click", typeLaidBean, { capture: true });
  $("twists").onclick = () => openTwists(held.posed.view.bean_set);
  $("puzzle-hint").onclick = hint;
  $("give-up").onclick = () => !busy && held.giveUp();
  $("skip-puzzle").onclick = () => alone(() => held.skip());
  $("remove-card").onclick = askToRemove;
  $("next-puzzle").onclick = () => alone(() => held.next());
  guardFinalButtons();
  $("all-puzzles").onclick = openChoices;

  const isCurrent = () => isShown($("view-puzzles"));
  whenChanged(() => isCurrent() && refresh());
  document.addEventListener("visibilitychange", () => !document.hidden && isCurrent() && refresh());
  held.addEventListener("change", draw);
  held.addEventListener("standing", () => {
    redrawSheet();
    draw();
  });
  held.addEventListener("begun", () => {
    wordField.word = "";
    $("task").focus();
  });
  held.addEventListener("ended", () => {
    $("solution").scrollTop = 0;
    $("solution").focus();
  });
  held.addEventListener("spelled", () => openSpellings(spelling));
  held.addEventListener("replaced", () => isCurrent() && show());
}

export function show() {
  draw();
  if (!held.posed) held.reopen();
  refresh();
}
