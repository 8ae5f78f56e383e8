// The Table view, which follows a real game: its flips, its calls, its score, and the tips.
import { beansInUse, inOrder, tileOf } from "../state/bag.js";
import { isNamed, tableGame as held } from "../state/held_game.js";
import { notice } from "../state/notice.js";
import { choose, settings } from "../state/settings.js";
import { bagOffer, countForTheTable } from "../widgets/bag.js";
import { bean, beanName } from "../widgets/beans.js";
import { Board } from "../widgets/board.js";
import { $, button, el, fill, isShown, whenSubmitted } from "../widgets/dom.js";
import { finalScore, whoseReview } from "../widgets/game_end.js";
import { lastingOffer } from "../widgets/lasting.js";
import { showNews } from "../widgets/messages.js";
import { askQuestion } from "../widgets/referee_question.js";
import { openSharedTable } from "../widgets/sharing.js";
import {
  openFaceDown,
  openNames,
  openNewGame,
  openSide,
  openSides,
  openTypeBeans,
} from "../widgets/table_sheets.js";
import { Tips } from "../widgets/tips.js";
import { WordField } from "../widgets/word_field.js";
import { correctWord } from "../widgets/word_sheet.js";

const wordField = new WordField("word", "Spell it, then tap who called");
const callers = el("div", { class: "names", role: "group", "aria-label": "Who called it?" });
const tipsFor = el("select", { id: "tips-for", "aria-label": "Whose tips" });
const naming = button("Name the players", openNewGame, { id: "naming", class: "main" });
let board, tips;
let panel = "flip";
let drawnNames = null;
let drawnKeys = null;
let wasOver = false;

function openPanel(name) {
  panel = name;
  draw();
}

function drawPanel() {
  // A laptop always shows the tips, and so has room for the keys too.
  const shown = panel === "tips" && !isShown($("panels").firstElementChild) ? "call" : panel;
  $("view-table").dataset.panel = shown;
  for (const tab of $("panels").children)
    tab.setAttribute("aria-pressed", String(tab.value === shown));
}

/** The pool and the face-down count, with the taps that are not yet answered. */
function withWaitingTaps({ pool, face_down: faceDown, bean_set: beanSet }) {
  let faces = pool.map(({ face }) => face);
  for (const { action, bean: face, begin } of held.queue) {
    if (begin) faces = [];
    if (action === "flip") faces.push(face);
    if (action === "remove" && faces.includes(face)) faces.splice(faces.indexOf(face), 1);
  }
  const tiles = inOrder(faces).map((face) => tileOf(face, beanSet));
  return { pool: tiles, faceDown: Math.max(0, faceDown + pool.length - tiles.length) };
}

/** While answers are slow, a call or a new side must show, or it would be entered again. */
function waitingMoves() {
  const told = held.queue.flatMap(({ action, side, text, names }) => {
    if (action === "call") return `${held.view.sides[side]?.name} called ${text}.`;
    return action === "names" ? `The sides will be ${names.join(", ")}.` : [];
  });
  const isSlow = told.length > 0 && !held.question && notice.newest();
  return isSlow ? `Waiting for the referee: ${told.join(" ")}` : null;
}

function drawNames(sides) {
  const names = sides.map(({ name }) => name);
  if (drawnNames === JSON.stringify(names)) return;
  drawnNames = JSON.stringify(names);
  fill(
    callers,
    names.map((name, side) => button(name, () => call(side), { class: "main" })),
  );
  fill(
    tipsFor,
    names.map((name, side) =>
      el("option", { value: side }, `For ${name === "You" ? "you" : name}`),
    ),
  );
  $("view-table").classList.toggle("many-sides", names.length > 4);
}

function drawKeys({ kinds } = beansInUse()) {
  const faces = kinds.map((kind) => kind.faces);
  if (drawnKeys === JSON.stringify(faces)) return;
  drawnKeys = JSON.stringify(faces);
  const key = (tile) =>
    bean(tile, "button", {
      "aria-label": `Flip ${beanName(tile)}`,
      "data-face": tile.face,
      onclick: () => held.send({ action: "flip", bean: tile.face }),
    });
  const keys = inOrder(faces.flat()).map((face) => key(tileOf(face, { kinds })));
  fill(
    $("keypad"),
    keys,
    button("Type", () => openTypeBeans(), { class: "type" }),
  );
}

function draw() {
  if (!isShown($("view-table"))) return;
  const { view, queue, error } = held;
  const side = settings.side < view.sides.length ? settings.side : 0;
  if (view.ending && !wasOver) panel = "tips";
  if (queue.some(({ begin }) => begin?.names) && view.begun) panel = "flip";
  wasOver = Boolean(view.ending);
  drawPanel();
  drawNames(view.sides);
  drawKeys(view.bean_set);
  tipsFor.value = side;
  naming.hidden = held.begun || isNamed();
  $("undo").disabled = !view.can_undo && !queue.length;
  $("redo").disabled = !view.can_redo && !queue.length;
  $("change").hidden = !view.can_change || Boolean(error);
  $("count").textContent = view.bag_on_offer ? "Use them" : "Count";
  $("count").hidden = !view.news_of_the_bag || Boolean(error);
  $("table-board").classList.toggle("ended", wasOver);
  board.draw(view, { ...withWaitingTaps(view), title: wasOver ? "Left in the pool" : "Pool" });
  showNews($("table-news"), waitingMoves() ?? view.numbered ?? view.news, error);
  $("table-tips").classList.toggle("over", wasOver);
  if (queue.length) tips.wait();
  else if (wasOver) tips.say(ending(view));
  else tips.show(view, side);
  askQuestion(held, retype);
}

function ending(view) {
  const tie = "Each tied side draws ten face-down beans. The longest word from them wins.";
  return [
    finalScore(view),
    view.winners.length > 1 && el("p", {}, tie),
    bagOffer(view),
    el("h3", {}, "Whose review would you like?"),
    whoseReview(held.game, view.sides),
    button("New game", openNewGame, { class: "wide" }),
    lastingOffer(),
  ];
}

function call(side) {
  const text = wordField.take();
  if (!text) return;
  held.send({ action: "call", side, text });
  wordField.input.focus();
}

function retype(word) {
  wordField.offer(word);
  openPanel("call");
  wordField.input.focus();
}

function refused({ detail: { move, error } }) {
  if (move?.action === "call" && !move.instead) retype(move.text);
  if (move?.begin?.names) openNames(move.begin.names, error);
  if (move?.action === "type_beans") openTypeBeans(move.text, error);
  if (move?.action === "together") openSide(move.side, move.parts, error);
  if (move?.action === "names") openSides(move.names, error);
}

function startPanels() {
  fill($("call"), wordField.input, wordField.keys, callers);
  whenSubmitted($("call"), () => wordField.word && callers.firstChild.focus());
  tipsFor.onchange = () => choose({ side: Number(tipsFor.value) });
  tips = new Tips($("table-tips"), (moves) => held.send(...moves), tipsFor, {
    foot: () => bagOffer(held.view),
  });
  tips.addEventListener("clue", () => held.dropError());
  for (const tab of $("panels").children) {
    tab.onclick = (event) => {
      openPanel(tab.value);
      if (tab.value === "call") wordField.input.focus();
      if (tab.value === "flip" && event.detail === 0) $("keypad").firstChild.focus();
    };
  }
}

export function start() {
  board = new Board($("table-board"), {
    bean: {
      verb: "Remove",
      removes: true,
      act: (face) => held.send({ action: "remove", bean: face }),
    },
    word: correctWord,
    side: (side) => openSide(side),
    faceDown: openFaceDown,
  });
  $("table-board").querySelector(".sides").after(naming);
  startPanels();
  for (const action of ["undo", "redo", "change"]) $(action).onclick = () => held.send({ action });
  $("count").onclick = countForTheTable;
  held.addEventListener("change", draw);
  held.addEventListener("refusal", refused);
  held.addEventListener("begun", () => {
    board.startAfresh();
    tips.dropClue();
    tips.wait();
    openPanel(held.view.begun ? "tips" : panel);
  });
  for (const name of ["settings", "sheet", "notice", "resize"]) addEventListener(name, draw);

  const shared = openSharedTable();
  if (!shared && !held.view.begun && !held.queue.length) {
    // The page may have been started again with other beans or house rules.
    const names = held.view.sides.map(({ name }) => name);
    held.begin({ names, rules: settings.rules });
  }
  openPanel(shared || held.view.begun ? "tips" : "flip");
  held.resume();
}

export const show = draw;

export const leave = () => tips.leave();
