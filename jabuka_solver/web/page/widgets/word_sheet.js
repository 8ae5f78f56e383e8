// The sheet about one word: what it means, and on a real table, what can be corrected.
import { Asker } from "../state/ask.js";
import { tableGame } from "../state/held_game.js";
import { exploreAddress } from "./addresses.js";
import { bean, beanName, laidWord } from "./beans.js";
import { button, checkbox, el, fill, problem } from "./dom.js";
import { closing, openSheet } from "./sheet.js";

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

/** What else changes if a bean turns out to be a blank, or a blank a bean. */
function exchange({ type, face }, side) {
  const { sides, pool } = tableGame.view;
  const held = sides[side].blanks;
  if (type !== "blank") {
    return [
      { action: "flip", bean: face },
      held > 0 && { action: "blanks", side, number: held - 1 },
    ];
  }
  const inPool = pool.find(({ faces }) => faces.includes(face));
  return [
    inPool && { action: "remove", bean: inPool.face },
    { action: "blanks", side, number: held + 1 },
  ];
}

/** Its doubles, its blanks, and whose it is. */
export function correctWord(word, side) {
  const send = (...moves) => tableGame.send(...moves.flat().filter(Boolean));
  const relay = (laid) => laid !== word.laid && { action: "put", side, laid, from: word.laid };
  const lift = { action: "lift", side, from: word.laid };
  const { sides, ending } = tableGame.view;

  openWord(word, ({ ways, blank_swapped: swapped }) => {
    const exchanging = checkbox("Put the pool and the blanks in hand right too", !ending, () => {});
    const way = (each) =>
      button(
        laidWord(each),
        closing(() => send(relay(each.laid))),
        {
          "data-laid": each.laid,
          "aria-pressed": String(each.laid === word.laid),
        },
      );
    const swap = (tile, i) =>
      bean(tile, "button", {
        onclick: closing(() =>
          send(relay(swapped[i]), exchanging.control.checked && exchange(tile, side)),
        ),
        disabled: !swapped[i],
        "aria-label": beanName(tile),
        "aria-pressed": String(tile.type === "blank"),
      });
    const give = ({ name }, to) =>
      to !== side &&
      button(
        name,
        closing(() => send(lift, { action: "put", side: to, laid: word.laid })),
      );
    return [
      ways.length > 1 && [
        el("h3", {}, "Which beans does it have?"),
        el("div", { class: "ways" }, ways.map(way)),
      ],
      el("h3", {}, "Is one a blank? Tap it."),
      el("div", { class: "pool" }, word.tiles.map(swap)),
      exchanging,
      el("h3", {}, "Is it somebody else's?"),
      el("div", { class: "names" }, sides.map(give)),
      button(
        "Remove it",
        closing(() => send(lift)),
        { class: "wide" },
      ),
    ];
  });
}
