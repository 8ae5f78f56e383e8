// The rules and the twists. What a first game needs comes first.
import { beansInUse, inOrder, tileOf } from "../state/bag.js";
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

const ruling = (text) => el("p", {}, el("b", {}, "Our ruling:"), ` ${text}`);

function twists(beanSet = beansInUse()) {
  const firsts = beanSet.kinds.flatMap(({ faces }) => (faces.length > 1 ? faces[0] : []));
  const kinds = inOrder(firsts).map((face) => tileOf(face, beanSet));
  const twist = ({ faces }) =>
    el(
      "span",
      { class: "beans", role: "img", "aria-label": faces.join(" or ") },
      faces.map((face) => bean(tileOf(face, beanSet))),
    );
  return [
    el("h3", {}, "Yellow beans twist. A double is never split."),
    el("div", { class: "twists" }, kinds.map(twist)),
  ];
}

export function openTwists(beanSet) {
  const about = { class: "guide", tabindex: 0, role: "group", "aria-label": "The twists" };
  openSheet("Twists", [
    el("div", about, twists(beanSet)),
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
      "Stuck? Ask for a ",
      el("b", {}, "flip"),
      ": each side turns up two beans. After the final flip, the next play ends the game: shout “Jabuka!” The most beans wins.",
    ),
    twists(),
    el("h3", {}, "Blanks"),
    el("p", {}, "Each player has two. A blank is any one letter."),
    ruling(
      "Your blanks may help in any play. If you take a word with a blank in it, you must use that blank, and it may be a new letter.",
    ),
    el("h3", {}, "No going back"),
    ruling(
      "A word never goes back to a spelling that it has had. Once “dot” is taken as “pot”, it cannot be “dot” again.",
    ),
    el("h3", {}, "A tie"),
    el(
      "p",
      {},
      "Each tied side draws ten face-down beans, and the longest word from them wins. If that is a tie too, it is the best of three.",
    ),
    ruling("Count the word's letters, and mix all the lettered beans again for each round."),
    el("p", { class: "small" }, "A ruling is our choice, where the rulebook says nothing."),
  );
  openSheet("How to play", guide);
}
