// The Practise view: a whole game against a robot, relaxed or as a race.
import { practiceGame as held, scoresInWords } from "../state/held_game.js";
import { RaceClock } from "../state/race_clock.js";
import { keepReviewed, reviewed, reviewOf, workOn } from "../state/reviews.js";
import { settings } from "../state/settings.js";
import { read, write } from "../state/storage.js";
import { openReview, reviewAddress } from "../widgets/addresses.js";
import { Board } from "../widgets/board.js";
import { chanceGraph } from "../widgets/chance_graph.js";
import { $, button, el, fill, isShown, problem, whenSubmitted } from "../widgets/dom.js";
import { cardsLine, finalScore, tieRounds } from "../widgets/game_end.js";
import { openGuide } from "../widgets/guide.js";
import { lastingOffer } from "../widgets/lasting.js";
import { showNews } from "../widgets/messages.js";
import { openNewPractice, practiceForm } from "../widgets/new_practice.js";
import { askQuestion } from "../widgets/referee_question.js";
import { ReviewProgress } from "../widgets/review_progress.js";
import { confirmFirst, sheetIsOpen } from "../widgets/sheet.js";
import { Tips } from "../widgets/tips.js";
import { WordField } from "../widgets/word_field.js";
import { openWord } from "../widgets/word_sheet.js";

const wordField = new WordField("my-word", "Your word");
const callIt = el("button", { class: "main" });
const startProblem = el("div");
const toReview = button("Review", () => (location.hash = reviewAddress(reviewed.played_on)));
const clock = new RaceClock(() => move({ action: "time_up" }));
const progress = new ReviewProgress();
let board, tips;
let hintedAt = null; // the number of moves when a hint was asked for
let clueIsPutAway = false;
let paused = true; // A race that is opened again waits for the player.
let drawnEnd = [];

const turn = () => `${held.game?.seed} ${held.view?.moves}`;

/** The next move tells of it, even if the help is put away or the page is closed before. */
function noteHelp() {
  if (isHinting()) write("helped", { turn: turn() });
}

/** One move at a time: whoever sees no answer will try again, and means it once. */
function move(...moves) {
  paused = false;
  wordField.dropOffer();
  if (held.queue.length) return held.resume();
  const helped = isHinting() || read("helped", {}).turn === turn();
  held.send(...moves.map((each) => (helped ? { ...each, helped } : each)));
}

function call() {
  if (held.queue.length) return held.resume();
  const text = wordField.take();
  if (text) move({ action: "call", text });
}

/** A flip goes at once. What may end the game cannot be undone, so that is asked first. */
function pass() {
  const { phase, face_down: faceDown, sides } = held.view;
  const act = () => move({ action: "pass" });
  if (held.queue.length || (phase === "playing" && faceDown)) return act();
  if (phase === "tie_break") {
    const text = "Any word would then beat you in this round.";
    return confirmFirst("Call no word?", text, "I have no word", "Keep looking", act, {
      final: true,
    });
  }
  const text = `The score is ${scoresInWords({ sides })}. The robot may still find one last word.`;
  confirmFirst("End the game?", text, "End the game", "Keep looking", act, { final: true });
}

/** A gentle clue outlasts the moves that leave its play open. */
function isHinting() {
  const { phase, moves } = held.view;
  return phase === "playing" && (hintedAt === moves || (tips.hasClue && !clueIsPutAway));
}

function drawBoard(view) {
  // A view that an older version stored has no rounds.
  const { phase, tie_round: round = 1, tie_rounds: rounds = [] } = view;
  const [node, tied] = [$("practice-board"), phase === "tie_break"];
  node.querySelector(".tie-rounds")?.remove();
  if (!tied) return board.draw(view);
  const list = tieRounds(rounds);
  node.querySelector(".sides").after(list);
  board.draw(view, { title: `Round ${round}: call your longest word`, faceDown: null });
  list.scrollTop = list.scrollHeight;
}

function retype(word) {
  wordField.offer(word);
}

function setClock(mayRun) {
  clock.set(turn(), held.view?.robot_seconds ?? null, mayRun);
  const { left, share, running } = clock.reading;
  const [bar, from] = [$("clock"), `scaleX(${share})`];
  bar.getAnimations().forEach((animation) => animation.cancel());
  bar.style.transform = from;
  if (running) bar.animate({ transform: [from, "scaleX(0)"] }, { duration: left, fill: "both" });
}

function drawEnd(view, review) {
  const { answer, error, added } = review;
  const end = [review, answer, error, added];
  if (end.every((part, i) => part === drawnEnd[i])) return;
  drawnEnd = end;
  const open = (move) => openReview("practice", held.game, 0, move);
  fill(
    $("final"),
    finalScore(view),
    button("See the review", () => open(), { class: "main wide" }),
    answer?.graded
      ? [
          chanceGraph(answer, null, ({ first }) => open(first)),
          el("p", {}, answer.counts),
          answer.lessons.slice(0, 1).map(({ advice }) => el("p", {}, el("b", {}, advice))),
          cardsLine(review),
        ]
      : [
          progress.of(review),
          !error && el("p", {}, "If you wait, the moments that you missed become puzzles."),
        ],
    lastingOffer(),
  );
}

function drawNews({ phase, race, robot_thinks: thinks, numbered, news }) {
  const moved = held.queue.some(({ action }) => action && action !== "undo") && !held.question;
  const [line, thinking] = [$("practice-news"), Boolean(thinks && moved)];
  line.toggleAttribute("data-thinking", thinking);
  if (thinking) showNews(line, "The robot is thinking…");
  else if (phase === "playing" && race && paused) showNews(line, "The race is paused.", held.error);
  else showNews(line, numbered ?? news, held.error);
}

function draw() {
  const { view, queue, error } = held;
  $("practice-start").hidden = Boolean(view);
  $("practice-game").hidden = !view;
  fill(startProblem, !view && problem(error));
  const shown = isShown($("practice-game"));
  if (!view) return;

  const { phase, race, face_down: faceDown } = view;
  const racing = race && phase === "playing";
  const watching = shown && !document.hidden && !sheetIsOpen() && !paused;
  setClock(watching && !queue.length && !held.question);
  if (!shown) return;

  const gentle = settings.tips === "gentle";
  if (!gentle) tips.dropClue();
  const hinting = isHinting();
  if (hintedAt === view.moves) noteHelp();
  const panel = hinting && !gentle ? "tips" : "call";
  $("practice-game").dataset.panel = phase === "over" ? "final" : panel;
  $("practice-game").classList.toggle("gentle", gentle);
  $("pause").hidden = !racing;
  $("pause").textContent = paused ? "Go on" : "Pause";
  $("practice-undo").hidden = race;
  $("practice-undo").disabled = !view.can_undo;
  $("hint").disabled = phase !== "playing";
  $("hint").setAttribute("aria-pressed", String(hinting));
  $("pass").disabled = phase === "over";
  $("pass").setAttribute("aria-disabled", String(queue.length > 0)); // One move at a time
  $("pass").textContent = phase === "tie_break" ? "No word" : faceDown ? "Flip" : "No play left";
  callIt.textContent = phase === "playing" && !faceDown ? "JABUKA!" : "Call it";
  toReview.hidden = !reviewed.played_on || phase === "over";

  drawBoard(view);
  drawNews(view);
  const review = phase === "over" ? reviewOf(held.game, 0) : null;
  if (review) drawEnd(view, review);
  // A tap in a sheet, such as Start, must not have to wait for the review.
  workOn(sheetIsOpen() || queue.length ? null : review);
  if (queue.length) tips.wait();
  else if (hinting) tips.show(view, 0, gentle ? "gentle" : "best", hintedAt === view.moves);
  else tips.say();
  askQuestion(held, retype);
}

export function start() {
  const heading = el(
    "div",
    { class: "row spread" },
    el("h2", {}, "Play a robot"),
    button("How to play", openGuide),
  );
  fill($("practice-start"), el("div", { class: "card" }, heading, startProblem, practiceForm()));
  addEventListener("brought", () => startProblem.nextSibling.replaceWith(practiceForm()));
  board = new Board($("practice-board"), {
    bean: { verb: "Type", act: (face) => wordField.add(face) },
    word: (word) => openWord(word),
  });
  tips = new Tips($("practice-tips"), (moves) => move(...moves), el("h2", {}, "Hints"), {
    practice: true,
  });
  fill($("move"), el("div", { class: "row" }, wordField.input, callIt), wordField.keys);
  whenSubmitted($("move"), call);

  $("pass").onclick = pass;
  $("practice-undo").onclick = () => move({ action: "undo" });
  $("new-practice").after(toReview);
  $("new-practice").onclick = openNewPractice;
  $("hint").onclick = () => {
    noteHelp();
    clueIsPutAway = isHinting();
    hintedAt = clueIsPutAway ? null : held.view.moves;
    held.dropError();
  };
  tips.addEventListener("clue", () => held.dropError());
  tips.addEventListener("clueless", draw);
  $("pause").onclick = () => {
    paused = !paused;
    draw();
  };
  held.addEventListener("change", () => {
    if (hintedAt !== held.view?.moves) hintedAt = null;
    draw();
  });
  held.addEventListener("refusal", ({ detail }) => detail.move?.text && retype(detail.move.text));
  held.addEventListener("begun", ({ detail }) => {
    paused = Boolean(detail.game || detail.play_on);
    if (reviewed.game) keepReviewed({ played_on: detail.play_on?.move ?? null });
    hintedAt = null;
    board.startAfresh();
    tips.dropClue();
    wordField.word = "";
    draw();
  });
  // Whoever turns from a clue to the tips is still asking for help.
  addEventListener("settings", () => {
    const turns = tips.hasClue && settings.tips === "best" && isShown($("practice-game"));
    if (turns && isHinting()) hintedAt = held.view.moves;
  });
  for (const name of ["settings", "sheet", "review"]) addEventListener(name, draw);
  document.addEventListener("visibilitychange", draw);
  if (held.queue.length) held.resume();
}

export function show() {
  draw();
  held.resume();
}

export function leave() {
  paused = true;
  setClock(false);
  tips.leave();
  workOn(null);
}
