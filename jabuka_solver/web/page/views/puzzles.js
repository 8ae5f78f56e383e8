// The Puzzles view: one table at a time, with due cards before new puzzles.
import { ask, Asker, Refusal } from "../parts/ask.js";
import { playCard } from "../parts/beans.js";
import { Board } from "../parts/board.js";
import { $, capital, counted, el, fill, isShown, problem, whenSubmitted } from "../parts/dom.js";
import { today } from "../parts/files.js";
import { showNews } from "../parts/news.js";
import { notice } from "../parts/notice.js";
import { begin, finish, standing, whenChanged } from "../parts/progress.js";
import { chosen, puzzleChoices, standingInWords } from "../parts/puzzle_choices.js";
import { cards } from "../parts/question.js";
import { closing, openSheet } from "../parts/sheet.js";
import { read, settings, whenWritten, write } from "../parts/store.js";
import { Typing } from "../parts/typing.js";
import { openWord } from "../parts/word.js";

const NOTHING_HELD = {
  puzzle: null,
  daily: null, // its day
  is_card: false,
  hints: 0,
  change: null, // for the progress. Only the first legal answer, or giving up, counts.
  recorded: false,
  back_in: null,
  right_move: null,
  over: false,
};
const isSound = ({ puzzle, hints }) => typeof puzzle === "object" && Number.isInteger(hints);

const typing = new Typing("puzzle-word", "Your word");
const asker = new Asker();
const startParts = el("div");
let board;
let held = read("puzzle", NOTHING_HELD, isSound);
let posed = null; // Python's answer about the puzzle that is held
let stands = null;
let said = null; // about the last answer
let busy = false;
let redrawSheet = () => {};

function hold(changes) {
  held = { ...held, ...changes };
  write("puzzle", held);
  draw();
}

/** Progress that the browser cannot reach stops no puzzle. */
async function lookAtProgress(look = standing) {
  try {
    stands = await look();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    stands = { unreadable: error.message };
  }
  redrawSheet();
  draw();
  return stands;
}

const refresh = () => lookAtProgress();

/** It is done again after a reload that came too soon. */
async function record() {
  const { change, recorded } = held;
  if (!change || recorded) return;
  const { outcome, unreadable } = await lookAtProgress(async () => finish(await begin(change)));
  if (unreadable) notice.tell(unreadable);
  else if (held.change?.at === change.at) hold({ recorded: true, back_in: outcome?.back_in });
}

function count(right, changes) {
  const attempt = { right, hints: held.hints, daily: held.daily };
  const change = held.change ?? { cards: [held.puzzle], at: new Date().toISOString(), attempt };
  hold({ ...changes, change });
  record();
}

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

async function pose(asked, about = {}) {
  const answer = await ask("puzzle", asked);
  asker.forget();
  [posed, said, typing.word] = [answer, null, ""];
  hold({ ...NOTHING_HELD, ...about, puzzle: posed.puzzle });
  $("task").focus();
}

const next = () =>
  alone(async () => {
    const { first_due: due } = await refresh();
    if (due) return pose({ puzzle: due }, { is_card: true });
    const seed = Math.floor(Math.random() * 2 ** 31);
    return pose({ ...chosen(), seed, rules: settings.rules });
  });

const daily = () =>
  alone(async () => {
    const day = today();
    if (held.daily === day) return;
    // A second go at it is only for fun, since the player has seen the answer.
    const seen = (await refresh()).daily_done && { change: {}, recorded: true };
    await pose({ daily: day }, { daily: day, ...seen });
  });

function reopen() {
  const show = (answer) => {
    posed = answer;
    draw();
    record();
  };
  const refuse = (reason) => {
    notice.tell(reason);
    hold(NOTHING_HELD);
  };
  if (held.puzzle)
    asker.ask("puzzle", { puzzle: held.puzzle, move: held.right_move }, show, refuse);
}

const answer = (move) =>
  alone(async () => {
    const { puzzle } = held;
    const judged = await ask("puzzle", { puzzle, move }).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      return { verdict: { result: "illegal", why: error.message } };
    });
    // Another tab may have gone on meanwhile.
    if (held.over || JSON.stringify(held.puzzle) !== JSON.stringify(puzzle)) return;
    const { result, why, choices } = judged.verdict;
    if (result === "right") {
      posed = judged;
      count(true, { over: true, right_move: move });
      $("solution").focus();
    } else if (result === "weaker") {
      said = `There is a better move. ${why}`;
      count(false);
    } else if (result === "choose") {
      const choose = closing(([{ laid, from }]) => answer({ laid, from }));
      openSheet(why, cards(choices, choose), { ondismiss: () => typing.offer(move.text) });
    } else {
      said = why;
      typing.offer(move.text ?? "");
    }
  });

function hint() {
  said = null;
  if (held.hints < posed.hints.length) return hold({ hints: held.hints + 1 });
  draw();
  const steps = posed.hints.map((text) => el("li", {}, text));
  openSheet("All the hints", el("ol", {}, steps));
}

function giveUp() {
  count(false, { over: true });
  $("solution").focus();
}

function openChoices() {
  const parts = el("div");
  redrawSheet = () => parts.isConnected && drawStanding(parts);
  const choices = el("div", {}, puzzleChoices(next, daily), parts);
  openSheet("Puzzles", choices);
  redrawSheet();
  refresh();
}

function drawStanding(node) {
  fill(node, standingInWords(stands, refresh));
  node.parentNode.querySelector(".done").textContent = stands?.daily_done ? " · done ✓" : "";
}

function drawSolution() {
  const { verdict, solution } = posed;
  const right = held.right_move && verdict;
  const shown = (play) =>
    play ? playCard(play, () => openWord(play)) : el("p", { class: "heading" }, "Wait for a flip.");
  const isOther = right && verdict.play?.laid !== solution.play?.laid;
  fill(
    $("solution"),
    el("p", { class: right ? "ruling yes" : "ruling" }, right ? "Right!" : "The answer"),
    shown(right ? verdict.play : solution.play),
    el("p", {}, right ? verdict.why : solution.why),
    held.back_in && el("p", { class: "back" }, `This one comes back ${held.back_in}.`),
    isOther && [el("h3", {}, "Another answer"), shown(solution.play)],
    right?.estimated && el("p", { class: "small" }, "This rests on estimated bean counts."),
  );
}

function draw() {
  $("puzzle-start").hidden = Boolean(held.puzzle);
  $("puzzle").hidden = !(held.puzzle && posed);
  $("view-puzzles").setAttribute("aria-busy", String(busy));
  if (!held.puzzle) drawStanding(startParts);
  if (!isShown($("puzzle"))) return;

  const { over, hints } = held;
  const source = held.daily ? "Daily puzzle" : held.is_card ? "Your card" : capital(posed.level);
  const due = stands?.due && `${counted(stands.due, "card")} due`;
  const about = [source, posed.title, due].filter(Boolean).join(" · ");
  fill($("task"), el("span", { class: "small" }, about), posed.task);
  $("puzzle").dataset.panel = over ? "solution" : "call";
  $("puzzle-hint").hidden = $("give-up").hidden = over;
  $("puzzle-hint").textContent = hints < posed.hints.length ? "Hint" : "All hints";
  $("puzzle-wait").hidden = over || !posed.may_wait;
  $("next-puzzle").hidden = !over;
  board.draw(posed.view);
  const hinted = posed.hints.slice(0, hints).join(" ");
  if (over) drawSolution();
  else showNews($("puzzle-news"), hinted || "Tap the letters of your word.", said);
}

export function start() {
  const heading = el("div", { class: "row spread" }, el("h2", {}, "Puzzles"));
  fill(
    $("puzzle-start"),
    el("div", { class: "card" }, heading, puzzleChoices(next, daily), startParts),
  );
  board = new Board($("puzzle-board"), {
    bean: { verb: "Type", act: (face) => typing.add(face) },
    word: (word) => openWord(word),
  });
  fill(
    $("answer"),
    el("div", { class: "row" }, typing.field, el("button", { class: "main" }, "Call it")),
    typing.keys,
  );
  whenSubmitted($("answer"), () => {
    const text = !busy && typing.take();
    if (text) answer({ text });
  });
  $("puzzle-wait").onclick = () => answer({});
  $("puzzle-hint").onclick = hint;
  $("give-up").onclick = giveUp;
  $("next-puzzle").onclick = next;
  $("all-puzzles").onclick = openChoices;

  const isCurrent = () => isShown($("view-puzzles"));
  whenChanged(() => isCurrent() && refresh());
  document.addEventListener("visibilitychange", () => !document.hidden && isCurrent() && refresh());
  whenWritten("puzzle", () => {
    [held, posed, said] = [read("puzzle", NOTHING_HELD, isSound), null, null];
    if (isCurrent()) show();
  });
}

export function show() {
  draw();
  if (!posed) reopen();
  refresh();
}
