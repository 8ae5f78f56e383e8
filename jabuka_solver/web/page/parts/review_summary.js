// The parts of a review that stand at the end of a game too.
import { button, counted, el, problem } from "./dom.js";
import { openReview } from "./reviews.js";
import { closing } from "./sheet.js";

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

export const stepOf = ({ steps }, move) =>
  steps.find(({ first, last }) => first <= move && move <= last);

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
