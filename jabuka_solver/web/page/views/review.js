// The Review view. `#review` has the moments that decided a game, and `#review/12` has move 12.
import { practiceGame } from "../state/held_game.js";
import { keepReviewed, reviewed, reviewOf, stepOf, workOn } from "../state/reviews.js";
import { reviewAddress } from "../widgets/addresses.js";
import { chanceGraph } from "../widgets/chance_graph.js";
import { chooseReview } from "../widgets/choose_review.js";
import { button, el, fill, isShown, select } from "../widgets/dom.js";
import { cardsLine } from "../widgets/game_end.js";
import { ReviewProgress } from "../widgets/review_progress.js";
import { option, stepParts, stepTitle } from "../widgets/review_step.js";
import { confirmFirst } from "../widgets/sheet.js";

const summary = el("div", { id: "review-summary", class: "column", tabindex: 0 });
const graph = el("div");
const progress = new ReviewProgress();
const stepBody = el("div", { id: "review-step", tabindex: 0, "aria-live": "polite" });
const earlier = button("‹", () => stepBy(-1), { "aria-label": "Step back", "data-repeats": true });
const later = button("›", () => stepBy(1), { "aria-label": "Step on", "data-repeats": true });
const playOn = button("Play on from here", () => playOnFrom(currentStep()), { class: "main" });
const back = button("Review", () => (location.hash = reviewAddress()));
const stepping = el(
  "div",
  { class: "stepping" },
  graph,
  stepBody,
  el("div", { class: "bar" }, back, playOn, earlier, later),
);
const section = el(
  "section",
  { id: "view-review", "aria-label": "Review", hidden: true },
  summary,
  stepping,
);

let move = null; // of the address
let review = null;
let answer = null; // the one that is drawn
let readTo = 0; // px of the summary

const currentStep = () => stepOf(answer, move) ?? answer.steps.at(-1);

/** All the steps share one place in the browser's history, so that Back leaves them. */
function goTo({ first }) {
  if (!move) return location.assign(reviewAddress(first));
  move = first;
  history.replaceState(null, "", reviewAddress(first));
  draw();
  stepBody.scrollTop = 0;
}

function stepBy(count) {
  const step = answer.steps[answer.steps.indexOf(currentStep()) + count];
  if (step) goTo(step);
}

function playOnFrom({ first }) {
  const begin = () => {
    const { game, side } = reviewed;
    const seed = Math.floor(Math.random() * 1_000_000);
    practiceGame.begin({ play_on: { game, side, move: first }, seed });
    location.hash = "#practise";
  };
  if (!practiceGame.inProgress) return begin();
  const text = "You can get it back from the menu, under Earlier games.";
  confirmFirst("Replace the practice game?", text, "Replace it", "Keep it", begin);
}

function heading() {
  const choose = (side) => {
    keepReviewed({ side: Number(side) });
    draw();
    summary.querySelector("select")?.focus();
  };
  const names = answer.names.map((name, side) => [side, `For ${name === "You" ? "you" : name}`]);
  const scores = answer.steps.at(-1).table.sides.map(({ name, score }) => `${name}:\u00a0${score}`);
  return [
    el(
      "div",
      { class: "row spread" },
      el("h2", {}, "Review"),
      !answer.own && select(names, reviewed.side, choose, { "aria-label": "Whose review" }),
    ),
    el("p", { class: "scores" }, scores.join(", ")),
    answer.counts && el("p", { class: "small counts" }, answer.counts),
  ];
}

function moment(step) {
  const label = `Go to ${stepTitle(step).toLowerCase()}`;
  return el(
    "div",
    { class: "card moment" },
    stepParts(step),
    el(
      "div",
      { class: "choices" },
      button(label, () => goTo(step)),
      button("Try it again", () => playOnFrom(step), { class: "main" }),
    ),
  );
}

const lesson = ({ text, advice, move }) =>
  el(
    "div",
    { class: "lesson" },
    el("p", {}, text, " ", el("b", {}, advice)),
    move && button(`See move ${move}`, () => goTo(stepOf(answer, move))),
  );

const stepThrough = ({ steps }) =>
  steps.length > 1 && button("Step through the game", () => goTo(steps[0]), { class: "wide" });

function drawSummary() {
  const { steps, worst, lessons, open_win: openWin, estimated } = answer;
  const basis = [
    "The computer played on from each move many times, to find these chances.",
    estimated && "They rest on estimated bean counts.",
    "Each side plays on at its own level.",
    answer.levels_text,
    "Only plays that you had a fair chance to find count as better.",
  ];
  fill(
    summary,
    heading(),
    steps.some((step) => step.moment) && chanceGraph(answer, null, goTo),
    lessons.length > 0 &&
      el(
        "div",
        { class: "card lessons" },
        el("h3", {}, "To learn from this game"),
        lessons.map(lesson),
      ),
    el("p", { class: "heading" }, answer.headline),
    worst.map((each) => moment(stepOf(answer, each))),
    openWin &&
      el(
        "div",
        { class: "card open-win" },
        el("p", {}, openWin.text),
        option("A winning word", openWin, "better"),
        button("See that table", () => goTo(stepOf(answer, openWin.move)), { class: "wide" }),
      ),
    cardsLine(review),
    stepThrough(answer),
    el("p", { class: "small" }, basis.filter(Boolean).join(" ")),
  );
}

function drawStep() {
  const { steps, open_win: openWin } = answer;
  const step = currentStep();
  fill(graph, answer.graded ? chanceGraph(answer, step, goTo) : progress.of(review));
  fill(stepBody, stepParts(step, openWin && stepOf(answer, openWin.move) === step && openWin));
  earlier.disabled = step === steps[0];
  later.disabled = playOn.disabled = step === steps.at(-1);
}

function draw() {
  if (!isShown(section)) return;
  const next = reviewed.game && reviewOf(reviewed.game, reviewed.side);
  if (next !== review) readTo = 0;
  review = next;
  answer = review?.answer;
  workOn(review);
  stepping.hidden = !(answer && move);
  summary.hidden = !stepping.hidden;
  if (!review) fill(summary, button("Choose a game", chooseReview, { class: "main wide" }));
  else if (!answer) fill(summary, progress.of(review));
  else if (move) drawStep();
  else if (answer.graded) drawSummary();
  else fill(summary, heading(), progress.of(review), stepThrough(answer));
  summary.scrollTop = readTo;
}

export function start() {
  document.querySelector("main").append(section);
  summary.onscroll = () => isShown(summary) && (readTo = summary.scrollTop);
  addEventListener("review", draw);
  addEventListener("settings", draw);
  practiceGame.addEventListener("begun", () => isShown(section) && (location.hash = "#practise"));
  section.addEventListener("keydown", ({ key }) => {
    const count = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (count && isShown(stepping)) stepBy(count);
  });
}

export function show([asked]) {
  move = parseInt(asked, 10) || null;
  draw();
  (move && answer ? stepBody : summary).focus({ preventScroll: true });
}

export const leave = () => workOn(null);
