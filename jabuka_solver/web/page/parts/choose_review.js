// Choosing a game to review, and whose review it is. No game is replaced by that.
import { ask, Refusal } from "./ask.js";
import { button, el, problem } from "./dom.js";
import { inHex, MOST_BYTES, pickFile } from "./files.js";
import { practiceGame, tableGame } from "./held_game.js";
import { whoseReview } from "./review_summary.js";
import { openReview, reviewAddress, reviewed } from "./reviews.js";
import { closing, openSheet } from "./sheet.js";
import { earlierGames } from "./store.js";

function choose(kind, game) {
  if (kind === "table") openSheet("Whose review?", whoseReview(game, game.start.sides));
  else openReview(kind, game);
}

async function chooseFromFile(file) {
  try {
    if (file.size > MOST_BYTES) throw new Refusal("That file is too large to be a saved game.");
    const { view, game } = await ask("open", { hex: await inHex(file) });
    choose(view, game);
  } catch (error) {
    const reason = error instanceof Refusal ? error.message : "That file cannot be read.";
    openSheet("The file was not opened", problem(reason));
  }
}

export function chooseReview() {
  const row = (title, about, act) =>
    button([el("b", {}, title), el("span", { class: "small" }, about)], closing(act), {
      class: "earlier",
    });
  const current = ({ kind, game, view }, title) =>
    view?.begun &&
    row(title, view.sides.map(({ name, score }) => `${name} ${score}`).join(", "), () =>
      choose(kind, game),
    );
  const earlier = earlierGames().map(({ kind, title, time, game }) => {
    const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return row(title, `${kind === "table" ? "Table" : "Practice"} · ${when}`, () =>
      choose(kind, game),
    );
  });
  openSheet("Review a game", [
    current(practiceGame, "The practice game"),
    current(tableGame, "The game on the table"),
    reviewed.game &&
      row("The last review", "Go back to it", () => (location.hash = reviewAddress())),
    row("A saved game", "Choose its file", () => pickFile(chooseFromFile)),
    earlier.length > 0 && [el("h3", {}, "Earlier games"), earlier],
  ]);
}
