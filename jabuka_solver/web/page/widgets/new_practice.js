// Choosing a robot and a pace, for a new practice game.
import { practiceGame } from "../state/held_game.js";
import { choose, settings } from "../state/settings.js";
import { setup } from "../state/setup.js";
import { capital, el, form } from "./dom.js";
import { closeSheet, confirmFirst, openSheet } from "./sheet.js";

const ROBOTS = {
  beginner: "Short words, and it misses many",
  casual: "Everyday words",
  greedy: "Long words, and it grabs the biggest",
  expert: "It lays words that are hard to take",
  master: "It thinks ahead",
};

function option(name, value, checked, title, text) {
  const radio = el("input", { type: "radio", name, value, checked });
  return el(
    "label",
    { class: "option" },
    radio,
    el("span", {}, el("b", {}, title), el("span", { class: "small" }, text)),
  );
}

export function practiceForm() {
  const chosen = setup.robots.includes(settings.robot) ? settings.robot : "casual";
  const begin = ({ target: { elements } }) => {
    choose({ robot: elements.robot.value, race: elements.pace.value === "race" });
    // The page picks the seed, so that asking again brings the same spill.
    const seed = Math.floor(Math.random() * 1_000_000);
    practiceGame.begin({ robot: settings.robot, race: settings.race, seed, rules: settings.rules });
    closeSheet();
  };
  return form(
    begin,
    el(
      "fieldset",
      {},
      el("legend", {}, "Robot"),
      setup.robots.map((name) =>
        option("robot", name, name === chosen, capital(name), ROBOTS[name]),
      ),
    ),
    el(
      "fieldset",
      {},
      el("legend", {}, "Pace"),
      el(
        "div",
        { class: "choices" },
        option("pace", "relaxed", !settings.race, "Relaxed", "The robot waits"),
        option("pace", "race", settings.race, "Race", "It does not wait"),
      ),
    ),
    el("button", { class: "main wide" }, "Start"),
  );
}

export function openNewPractice() {
  const open = () => openSheet("New practice game", practiceForm());
  if (!practiceGame.inProgress) return open();
  const text = "You can get it back from the menu, under Earlier games.";
  confirmFirst("Replace the game in progress?", text, "New game", "Keep playing", open);
}
