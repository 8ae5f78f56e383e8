// A sheet about one word, with what it means.
import { Asker } from "./ask.js";
import { button, el, fill, problem } from "./dom.js";
import { closing, openSheet } from "./sheet.js";

const asker = new Asker();

export const exploreAddress = (chain) => ["#explore", ...chain.map(encodeURIComponent)].join("/");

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
