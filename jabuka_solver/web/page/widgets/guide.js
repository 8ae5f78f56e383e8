// The rules and the twists, on one screen.
import { setup, tileOf } from "../state/setup.js";
import { bean, laidWord } from "./beans.js";
import { button, el } from "./dom.js";
import { openSheet } from "./sheet.js";

const word = (text, added = -1) =>
  laidWord({
    word: text,
    tiles: [...text].map((face, i) => ({ ...tileOf(face), added: i === added })),
  });

const play = (name, text, ...example) =>
  el(
    "div",
    { class: "rule" },
    el("p", {}, el("b", {}, name), ` ${text}`),
    el("div", { class: "example" }, example),
  );

function twists() {
  const kinds = setup.keys.filter(({ face, faces }) => faces.length > 1 && face === faces[0]);
  const twist = ({ faces }) =>
    el(
      "span",
      { class: "beans", role: "img", "aria-label": faces.join(" or ") },
      faces.map((face) => bean(tileOf(face))),
    );
  return [
    el("h3", {}, "Yellow beans twist. A double is never split."),
    el("div", { class: "twists" }, kinds.map(twist)),
  ];
}

export function openTwists() {
  const about = { class: "guide", tabindex: 0, role: "group", "aria-label": "The twists" };
  openSheet("Twists", [
    el("div", about, twists()),
    button("How to play", openGuide, { class: "wide" }),
  ]);
}

export function openGuide() {
  const guide = el(
    "div",
    { class: "guide", tabindex: 0, role: "group", "aria-label": "The rules" },
    el(
      "p",
      {},
      "There are no turns. Call a word of three letters or more, and its beans are yours.",
    ),
    play("Make", "a word from the pool.", word("cat")),
    play(
      "Take",
      "their word. Use all its beans: add, mix or twist.",
      word("cat"),
      "→",
      word("acts", 3),
    ),
    play("Extend", "your word. Only add beans.", word("sad"), "→", word("sand", 2)),
    el(
      "p",
      {},
      "A ",
      el("b", {}, "blank"),
      " is any letter. Stuck? Ask for a ",
      el("b", {}, "flip"),
      ": each side turns up two beans. After the final flip, the next play ends the game. The most beans wins.",
    ),
    twists(),
  );
  openSheet("How to play", guide);
}
