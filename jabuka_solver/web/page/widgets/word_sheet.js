// The sheet about one word: what it means, and on a real table, what can be corrected.
import { Asker } from "../state/ask.js";
import { tableGame } from "../state/held_game.js";
import { exploreAddress } from "./addresses.js";
import { bean, beanName, laidWord } from "./beans.js";
import { button, el, fill, problem } from "./dom.js";
import { closeSheet, closing, openSheet } from "./sheet.js";

const asker = new Asker();

/** `more` gets Python's answer, and gives what else to show. */
export function openWord(word, more = () => null) {
  const about = el("div", { class: "about" }, el("p", { class: "small" }, "Looking it up…"));
  const explore = closing(() => (location.hash = exploreAddress([word.laid])));
  const show = (answer) =>
    fill(
      about,
      el("p", {}, answer.unlisted ?? answer.definition ?? "There is no definition of this word."),
      more(answer),
      button("Explore it", explore, { class: "wide" }),
    );
  openSheet(word.word, about);
  // The sheet grows as this arrives, so it has no button until then.
  asker.ask("define", { word: word.laid }, show, (error) => fill(about, problem(error)));
}

/** Its doubles, its blanks, and whose it is. */
export function correctWord(word, side) {
  const send = (move) => closing(() => tableGame.send({ side, from: word.laid, ...move }));
  const correct = (laid) => (laid === word.laid ? closeSheet : send({ action: "correct", laid }));
  const back = tableGame.view.giving_back?.find(
    ({ move }) => move.from === word.laid && move.owner === side,
  );

  openWord(word, ({ ways, blank_swapped: swapped }) => {
    const way = (each) =>
      button(laidWord(each), correct(each.laid), {
        "data-laid": each.laid,
        "aria-pressed": String(each.laid === word.laid),
      });
    const swap = (tile, i) =>
      bean(tile, "button", {
        onclick: correct(swapped[i]),
        disabled: !swapped[i],
        "aria-label": beanName(tile),
        "aria-pressed": String(tile.type === "blank"),
      });
    const give = ({ name }, to) =>
      to !== side && button(name, send({ action: "give", side: to, owner: side }));
    return [
      ways.length > 1 && [
        el("h3", {}, "Which beans does it have?"),
        el("div", { class: "ways" }, ways.map(way)),
      ],
      el("h3", {}, "Is one a blank? Tap it."),
      el("div", { class: "pool" }, word.tiles.map(swap)),
      el("h3", {}, "Is it somebody else's?"),
      el("div", { class: "names" }, tableGame.view.sides.map(give)),
      el("h3", {}, "Should it go?"),
      back && button(back.text, send(back.move), { class: "wide" }),
      el(
        "div",
        { class: "choices" },
        button("Put its beans in the pool", send({ action: "put_back" })),
        button("It was never there", send({ action: "lift" })),
      ),
    ];
  });
}
