// A sheet about one word: what it means, and for a word on a real table, how to correct it.
import { Asker } from "./ask.js";
import { bean, beanName, laidWord } from "./beans.js";
import { button, el, fill, problem } from "./dom.js";
import { closing, openSheet } from "./sheet.js";

const asker = new Asker();

export const exploreAddress = (chain) => ["#explore", ...chain.map(encodeURIComponent)].join("/");

/** `correct` gets the word as it really lies, or null to take it off the table. */
export function openWord(word, correct = null) {
  const about = el("div", { class: "about" }, el("p", { class: "small" }, "Looking it up…"));
  const show = ({ definition, unlisted, ways, blank_swapped: swapped }) => {
    const relay = (laid) => closing(() => laid !== word.laid && correct(laid));
    const way = (each) =>
      button(laidWord(each), relay(each.laid), {
        "data-laid": each.laid,
        "aria-pressed": String(each.laid === word.laid),
      });
    const swap = (tile, i) =>
      bean(tile, "button", {
        onclick: relay(swapped[i]),
        disabled: !swapped[i],
        "aria-label": beanName(tile),
        "aria-pressed": String(tile.type === "blank"),
      });
    fill(
      about,
      el("p", {}, unlisted ?? definition ?? "There is no definition of this word."),
      correct &&
        ways.length > 1 && [
          el("h3", {}, "Which beans does it have?"),
          el("div", { class: "ways" }, ways.map(way)),
        ],
      correct && [
        el("h3", {}, "Is one a blank? Tap it."),
        el("div", { class: "pool" }, word.tiles.map(swap)),
      ],
      el(
        "div",
        { class: "choices" },
        button(
          "Explore it",
          closing(() => (location.hash = exploreAddress([word.laid]))),
        ),
        correct &&
          button(
            "Remove it",
            closing(() => correct(null)),
          ),
      ),
    );
  };
  openSheet(word.word, about);
  // The sheet grows as this arrives, so it has no button until then.
  asker.ask("define", { word: word.laid }, show, (error) => fill(about, problem(error)));
}
