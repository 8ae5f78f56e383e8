// The Puzzles view: one table at a time, with due cards before new puzzles.
import { ask, Asker, Refusal } from "../parts/ask.js";
import { playCard } from "../parts/beans.js";
import { Board } from "../parts/board.js";
import { $, capital, counted, el, fill, isShown, problem, whenSubmitted } from "../parts/dom.js";
import { today } from "../parts/files.js";
import { openTwists } from "../parts/guide.js";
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
  over: false,
  move: null, // the legal answer that ended it, unless the player gave up
  change: null, // for the progress, until it is known to be there
  counts: true,
  back_in: null,
};
const isSound = ({ puzzle, hints }) => typeof puzzle === "object" && Number.isInteger(hints);

const typing = new Typing("puzzle-word", "Your word");
const asker = new Asker();
const startParts = el("div");
let board;
let held = read("puzzle", NOTHING_HELD, isSound);
let posed = null; // Python's answer about the puzzle that is held
let stands = null;
let said = null; // why the last answer was illegal, or weaker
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
  const { change } = held;
  if (!change) return;
  const { outcome, unreadable } = await lookAtProgress(async () => finish(await begin(change)));
  if (unreadable) notice.tell(unreadable);
  else if (JSON.stringify(held.change) === JSON.stringify(change))
    hold({ change: null, back_in: outcome?.back_in });
}

/** Only the first legal answer counts. */
function count(right, more = {}) {
  const attempt = { right, hints: held.hints, daily: held.daily };
  const change = { cards: [held.puzzle], at: new Date().toISOString(), attempt };
  hold({ ...more, counts: false, change: held.counts ? change : held.change });
  record();
}

function end(move, right) {
  count(right, { over: true, move });
  $("solution").scrollTop = 0;
  $("solution").focus();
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
    const counts = !(await refresh()).daily_done;
    await pose({ daily: day }, { daily: day, counts });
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
  if (held.puzzle) asker.ask("puzzle", { puzzle: held.puzzle, move: held.move }, show, refuse);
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
    // For a moment of a game, the reason names the best move, so nothing is left to find.
    if (result === "right" || (result === "weaker" && posed.may_wait)) {
      posed = judged;
      end(move, result === "right");
    } else if (result === "weaker") {
      said = `Not the best. ${why} Try again.`;
      count(false);
    } else if (result === "choose") {
      const choose = closing(([{ laid, from }]) => answer({ laid, from }));
      openSheet(why, cards(choices, choose), { ondismiss: () => typing.offer(move.text) });
    } else {
      said = why;
      typing.offer(move.text ?? "");
    }
  });

/** The first one goes into the progress, so that leaving the puzzle does not undo it. */
function hint() {
  said = null;
  if (held.counts && !held.hints) {
    hold({ hints: 1, change: { cards: [held.puzzle], at: new Date().toISOString(), hint: true } });
    return record();
  }
  if (held.hints < posed.hints.length) return hold({ hints: held.hints + 1 });
  draw();
  const steps = posed.hints.map((text) => el("li", {}, text));
  openSheet("All the hints", el("ol", {}, steps));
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
  fill(
    node,
    standingInWords(stands, () => refresh().then(record)),
  );
  node.parentNode.querySelector(".done").textContent = stands?.daily_done ? " · done ✓" : "";
}

function drawSolution() {
  const { verdict, solution } = posed;
  const shown = (play) =>
    play ? playCard(play, () => openWord(play)) : el("p", { class: "heading" }, posed.waiting);
  const right = verdict?.result === "right";
  const title = right ? "Right!" : verdict ? "Not the best" : "The answer";
  const first = verdict ?? solution;
  const differs = JSON.stringify(solution.play?.moves) !== JSON.stringify(first.play?.moves);
  fill(
    $("solution"),
    el("p", { class: right ? "ruling yes" : "ruling" }, title),
    shown(first.play),
    differs && !right && [el("h3", {}, "This is better"), shown(solution.play)],
    el("p", {}, first.why),
    differs && right && [el("h3", {}, "Another answer"), shown(solution.play)],
    held.back_in && el("p", {}, `This one comes back ${held.back_in}.`),
    verdict?.estimated && el("p", { class: "small" }, "This rests on estimated bean counts."),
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
  for (const id of ["puzzle-hint", "twists", "give-up"]) $(id).hidden = over;
  $("puzzle-hint").textContent = hints < posed.hints.length ? "Hint" : "Hints";
  $("puzzle-wait").hidden = over || !posed.may_wait;
  $("next-puzzle").hidden = !over;
  $("puzzle-board").toggleAttribute("data-repeats", !over);
  board.draw(posed.view);
  const hinted = posed.hints.slice(0, hints).join(" ");
  if (over) drawSolution();
  else showNews($("puzzle-news"), hinted || "Tap beans or letters to spell your word.", said);
}

/** While a puzzle is open, a tap on a laid word types its nearest bean. */
function typeLaidBean(event) {
  const word = event.target.closest(".word");
  if (!word || held.over || event.detail === 0) return;
  event.stopPropagation();
  const distance = (bean) => {
    const { x, y, width, height } = bean.getBoundingClientRect();
    return Math.hypot(x + width / 2 - event.clientX, y + height / 2 - event.clientY);
  };
  const [nearest] = [...word.querySelectorAll(".bean")].sort((a, b) => distance(a) - distance(b));
  typing.add(nearest.textContent);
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
  $("puzzle-board").addEventListener("click", typeLaidBean, { capture: true });
  $("twists").onclick = openTwists;
  $("puzzle-hint").onclick = hint;
  $("give-up").onclick = () => end(null, false);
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
