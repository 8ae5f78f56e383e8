// What stands at the end of a game: the final score, and those parts of a review that show there too.
import { openReview } from "./addresses.js";
import { button, counted, el, problem } from "./dom.js";
import { closing } from "./sheet.js";

export function finalScore({ sides, winners, result, ending }) {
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

/** What stands in for a review that has no answer. */
export const noAnswer = ({ error }) =>
  problem(error) || el("p", { class: "empty" }, "Looking at the game…");

export function howSure({ settled, error }, { think }) {
  if (think) return "The computer played on from each move many times, to find these chances.";
  if (!settled) return "This is a quick look. A closer one is coming, and may take a minute.";
  const rough = "These chances are a quick guess from how the table looks.";
  return `${rough} ${error ?? "No games were played out to check them."}`;
}

/** Only the last answer's moments become cards, since a quick look may be wrong about them. */
export function cardsLine(review) {
  const { answer, settled, added } = review;
  const count = answer.cards.length;
  if (!count || !settled) return null;
  if (added === null) {
    const label = `Add ${count === 1 ? "it" : "them"} to my puzzles`;
    return !answer.own && button(label, () => review.addCards(), { class: "wide" });
  }
  const link = el("a", { href: "#puzzles" }, "Puzzles");
  const which = added ? `${counted(added, "moment")} will` : "Missed moments";
  return el("p", { class: "cards" }, `${which} come back under `, link, ", for another try.");
}
