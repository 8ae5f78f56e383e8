// The final score.
import { counted, el } from "./dom.js";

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
