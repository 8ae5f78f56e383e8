// One step of a reviewed game: the table as it stood, what happened, and what was better.
import { bean, laidWord } from "./beans.js";
import { counted, el } from "./dom.js";

export const stepTitle = ({ title, first, last }) =>
  title ?? (first === last ? `Move ${first}` : `Moves ${first} to ${last}`);

/** It is only to look at. The old words of the `plays` stand out. */
function stillTable({ sides, pool, face_down: faceDown }, plays, caption) {
  const moves = plays.flatMap((play) => play?.moves ?? []);
  const isOld = ({ laid }, side) =>
    moves.some(({ from, owner }) => from === laid && owner === side);
  const word = (laid, side) => el("span", { class: isOld(laid, side) && "marked" }, laidWord(laid));
  const row = (head, about, beans) =>
    el("div", { class: "laid" }, el("p", {}, el("b", {}, head), ` ${about}`), beans);
  const faces = `The pool: ${pool.map(({ face }) => face).join(" ") || "empty"}`;
  return el(
    "div",
    { class: "still" },
    caption && el("p", { class: "caption" }, caption),
    sides.map(({ name, score, blanks, words }, side) =>
      row(
        name,
        counted(score, "bean") + (blanks ? `, ${counted(blanks, "blank")}` : ""),
        words.map((laid) => word(laid, side)),
      ),
    ),
    row(
      "Pool",
      faceDown ? `${faceDown} face down` : "none face down",
      el(
        "span",
        { class: "beans loose", role: "img", "aria-label": faces },
        pool.map((tile) => bean(tile)),
      ),
    ),
  );
}

export const option = (title, { play, percent }, kind = "") =>
  el(
    "div",
    { class: `move-made ${kind}`, "data-laid": play.laid },
    (title || percent) &&
      el("p", { class: "row spread" }, el("b", {}, title), percent && `${percent} chance to win`),
    play.tiles && laidWord(play),
    el("p", { class: "how" }, play.how),
  );

/** `openWin` is a winning play that lay open at this step. */
export function stepParts(step, openWin = null) {
  const { table, text, play, moment } = step;
  const grade = moment && el("span", { class: `grade ${moment.verdict}` }, moment.label);
  const moves = [
    moment ? option("Played", moment.played) : play && option(null, { play }),
    moment?.better && option("Better", moment.better, "better"),
    moment?.why && el("p", { class: "why" }, moment.why),
    openWin && [el("p", {}, openWin.text), option("A winning word", openWin, "better")],
  ];
  return [
    el("div", { class: "row spread" }, el("h3", {}, stepTitle(step)), grade),
    el("p", { class: "happened" }, text),
    el(
      "div",
      { class: "beside" },
      stillTable(
        table,
        [play, moment?.better?.play, openWin?.play],
        !step.title && "The table just before",
      ),
      el("div", {}, moves),
    ),
  ];
}
