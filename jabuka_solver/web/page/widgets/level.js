// The player's level, with its last few days and what suits it.
import { capital, counted, el } from "./dom.js";

const when = (days) => ["Today", "Yesterday"][days] ?? `${days} days ago`;

function history(days, goal) {
  const most = Math.max(goal, ...days.map(({ level }) => level));
  const row = ({ days_ago: ago, level }) => {
    const bar = el("span", { class: "grown" });
    bar.style.width = `${(100 * level) / most}%`;
    return el("li", {}, el("span", {}, when(ago)), el("b", {}, String(level)), bar);
  };
  return el("ol", { "aria-label": "Your level, day by day" }, days.map(row));
}

export function levelCard({ level, title, next, games, puzzles, suits, history: days }) {
  const isNew = !games && !puzzles;
  const robot = el("a", { href: "#practise" }, `the ${capital(suits.robot)} robot`);
  const seen = [games && counted(games, "game"), puzzles && counted(puzzles, "puzzle")];
  const basis = isNew
    ? "To grow, solve a puzzle, or finish a game with few hints."
    : `A guess from ${seen.filter(Boolean).join(" and ")}.`;
  return el(
    "div",
    { class: "level" },
    el("h3", {}, `${isNew ? "You start as" : "You are"} a ${title}, at level ${level}`),
    next && el("p", {}, `At level ${next.level} you become a ${next.title}.`),
    days.length > 0 && history(days, next?.level ?? 0),
    el("p", {}, `${capital(suits.puzzles)} puzzles and `, robot, " suit you."),
    el("p", { class: "small" }, basis),
  );
}
