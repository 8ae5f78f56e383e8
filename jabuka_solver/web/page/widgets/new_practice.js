// Choosing a robot and a pace, for a new practice game.
import { Refusal } from "../state/ask.js";
import { practiceGame } from "../state/held_game.js";
import { standing } from "../state/progress.js";
import { choose, settings } from "../state/settings.js";
import { setup } from "../state/setup.js";
import { capital, el, form } from "./dom.js";
import { closeSheet, confirmFirst, openSheet } from "./sheet.js";

const ROBOTS = {
  sleepy: "Easy words, and it misses most",
  beginner: "Easy words, and it misses many",
  learner: "Everyday words, and it misses many",
  casual: "Everyday words",
  keen: "Everyday words, and it sees more",
  greedy: "Long words, and it grabs the biggest",
  expert: "It lays words that are hard to take",
  master: "It thinks ahead",
};

const about = (name, weaker) =>
  ROBOTS[name] ?? (weaker ? `A step up from ${capital(weaker)}` : "The gentlest");

function option(name, value, checked, title, text) {
  const radio = el("input", { type: "radio", name, value, checked });
  return el(
    "label",
    { class: "option" },
    radio,
    el("span", {}, el("b", {}, title), el("span", { class: "small" }, text)),
  );
}

/** Whenever it comes into sight, it marks the robot that suits the player. */
function robotChoice() {
  const mark = el("span", { class: "suits" }, "Suits you");
  const own = el("span", { class: "small" });
  const options = setup.robots.map((name, place) =>
    option("robot", name, false, capital(name), about(name, setup.robots[place - 1])),
  );
  const node = el("fieldset", {}, el("legend", {}, "Robot", own), options);
  const optionOf = (name) => options[setup.robots.indexOf(name)];
  let isTapped = false;
  node.onclick = () => (isTapped = true);

  function suggest({ robot }) {
    node.dataset.suits = robot;
    optionOf(robot).querySelector("b").append(" ", mark);
    const chosen = optionOf(settings.robot) ?? optionOf(robot);
    if (!isTapped) chosen.querySelector("input").checked = true;
  }

  suggest(setup.puzzles.first_suits);
  new IntersectionObserver(async (changes) => {
    if (!changes.at(-1).isIntersecting) return;
    try {
      const { level } = await standing();
      if (!level) return;
      suggest(level.suits);
      const who = level.games || level.puzzles ? "You are" : "Everyone starts as";
      own.textContent = ` · ${who} a ${level.title}, at level ${level.level}`;
    } catch (error) {
      // Progress that the browser cannot reach stops no game.
      if (!(error instanceof Refusal)) throw error;
    }
  }).observe(node);
  return node;
}

export function beginPractice(robot, race) {
  // The page picks the seed, so that asking again brings the same spill.
  const seed = Math.floor(Math.random() * 1_000_000);
  practiceGame.begin({ robot, race, seed, rules: settings.rules });
}

export function practiceForm() {
  const robots = robotChoice();
  const begin = ({ target: { elements } }) => {
    const [robot, race] = [elements.robot.value, elements.pace.value === "race"];
    // Whoever takes the suggestion goes on following it.
    choose({ robot: robot === robots.dataset.suits ? null : robot, race });
    beginPractice(robot, race);
    closeSheet();
  };
  return form(
    begin,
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
    robots,
    el("button", { class: "main wide in-sight" }, "Start"),
  );
}

export function openNewPractice() {
  const open = () => openSheet("New practice game", practiceForm());
  if (!practiceGame.inProgress) return open();
  const text = "You can get it back from the menu, under Earlier games.";
  confirmFirst("Replace the game in progress?", text, "New game", "Keep playing", open);
}
