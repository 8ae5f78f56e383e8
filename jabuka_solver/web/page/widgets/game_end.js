// What stands at the end of a game: the final score, and those parts of a review that show there too.
import { openReview } from "./addresses.js";
import { button, counted, el } from "./dom.js";
import { closing } from "./sheet.js";

/** The rounds of a practice game's tie-break */
export const tieRounds = (rounds) =>
  el(
    "div",
    { class: "tie-rounds", tabindex: 0, role: "group", "aria-label": "The tie-break" },
    el("b", {}, "Tie-break"),
    rounds.map((round) => el("p", {}, round)),
  );

export function finalScore({ sides, winners, result, ending, tie_rounds: rounds = [] }) {
  const rows = sides
    .map(({ name, score }, side) => ({ name, score, won: winners.includes(side) }))
    .sort((a, b) => b.won - a.won || b.score - a.score);
  const row = ({ name, score, won }) =>
    el(
      "li",
      { class: won ? "winner" : null },
      el("span", {}, name),
      el("b", {}, counted(score, "bean")),
    );
  const byTieBreak = winners.length === 1 && rows[0].score === rows[1].score;
  return el(
    "div",
    { class: "final-score" },
    el("h2", {}, ending === "jabuka" && "JABUKA! ", result),
    el("ol", {}, rows.map(row)),
    byTieBreak && el("p", { class: "small" }, "The tie-break decided it."),
    rounds.length > 0 && tieRounds(rounds),
  );
}

/** A button for each side of a real game. */
export const whoseReview = (game, sides) =>
  el(
    "div",
    { class: "names whose", role: "group", "aria-label": "Whose review?" },
    sides.map(({ name }, side) =>
      button(
        name,
        closing(() => openReview("table", game, side)),
        { class: "main" },
      ),
    ),
  );

export function cardsLine(review) {
  const { answer, added } = review;
  const count = answer.cards.length;
  if (!count) return null;
  if (added === null) {
    const label = `Add ${count === 1 ? "it" : "them"} to my puzzles`;
    return !answer.adds_cards && button(label, () => review.addCards(), { class: "wide" });
  }
  if (added.held === 0)
    return el("p", { class: "cards" }, "You removed this game’s cards, so none will come back.");
  if (!added.held) return null;
  const link = el("a", { href: "#puzzles" }, "Puzzles");
  const back = `${counted(added.held, "moment")} will come back under `;
  return el("p", { class: "cards" }, back, link, ", for another try.");
}
