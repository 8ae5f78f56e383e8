// Choosing a game to review, and whose review it is. No game is replaced by that.
import { practiceGame, scoresInWords, tableGame } from "../state/held_game.js";
import { reviewed } from "../state/reviews.js";
import { openReview, reviewAddress } from "./addresses.js";
import { el } from "./dom.js";
import { earlierRows, gameRow, pickGame } from "./files.js";
import { whoseReview } from "./game_end.js";
import { openSheet } from "./sheet.js";

function choose(kind, game) {
  if (kind === "table") openSheet("Whose review?", whoseReview(game, game.start.sides));
  else openReview(kind, game);
}

export function chooseReview() {
  const current = ({ kind, game, view }, title) =>
    view?.begun && gameRow(title, scoresInWords(view), () => choose(kind, game));
  const earlier = earlierRows(({ kind, game }) => choose(kind, game));
  openSheet("Review a game", [
    current(practiceGame, "The practice game"),
    current(tableGame, "The game on the table"),
    reviewed.game &&
      gameRow("The last review", "Go back to it", () => (location.hash = reviewAddress())),
    gameRow("A saved game", "Choose its file", () =>
      pickGame(({ view, game }) => choose(view, game)),
    ),
    earlier.length > 0 && [el("h3", {}, "Earlier games"), earlier],
  ]);
}
