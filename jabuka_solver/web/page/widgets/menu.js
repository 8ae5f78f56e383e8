// The menu: games and files, whose reach the tips are for, and the house rules.
import { beansInUse } from "../state/bag.js";
import { tableGame } from "../state/held_game.js";
import { choose, settings } from "../state/settings.js";
import { setup } from "../state/setup.js";
import { openBag } from "./bag.js";
import { chooseReview } from "./choose_review.js";
import { button, capital, checkbox, el, field, select } from "./dom.js";
import { openEarlierGames, openGame, progressFiles, saveGame } from "./files.js";
import { openGuide } from "./guide.js";
import { guidedButton } from "./guided_offer.js";
import { keepingButton } from "./lasting.js";
import { openNewPractice } from "./new_practice.js";
import { openShare } from "./sharing.js";
import { closing, openSheet } from "./sheet.js";
import { openNewGame, openSides } from "./table_sheets.js";

function reaches() {
  const names = Object.keys(setup.reaches).map((name) => [name, capital(name)]);
  const meaning = el("p", { class: "small" });
  const explain = () =>
    (meaning.textContent = `A reach is what a player can spot in a race. ${capital(settings.reach)}: ${setup.reaches[settings.reach]}.`);
  const own = select(names, settings.reach, (reach) => {
    choose({ reach });
    explain();
  });
  const theirs = select([["", "The same"], ...names], settings.their_reach ?? "", (reach) =>
    choose({ their_reach: reach || null }),
  );
  explain();
  return [
    el("div", { class: "choices" }, field("Your reach", own), field("Their reach", theirs)),
    meaning,
    checkbox("Hide the tips until I ask", settings.tips === "hidden", (hide) =>
      choose({ tips: hide ? "hidden" : "best" }),
    ),
  ];
}

function houseRules(held) {
  const atTable = held === tableGame;
  let rules = atTable ? held.view.rules : (settings.rules ?? setup.rules);
  const change = (changes) => {
    rules = { ...rules, ...changes };
    choose({ rules: JSON.stringify(rules) === JSON.stringify(setup.rules) ? null : rules });
    if (atTable) held.send({ action: "rules", rules });
  };
  const lengths = [...new Set([3, 4, 5, 6, rules.min_length])].map((n) => [n, `${n} letters`]);
  const flag = ([name, text]) =>
    checkbox(capital(text), rules[name], (on) => change({ [name]: on }));
  return [
    !atTable && el("p", { class: "small" }, "They apply from the next practice game."),
    field(
      "The shortest word",
      select(lengths, rules.min_length, (n) => change({ min_length: Number(n) })),
    ),
    Object.entries(setup.switches).map(flag),
  ];
}

export function openMenu(held) {
  const atTable = held === tableGame;
  const games = [
    button("New game", atTable ? openNewGame : openNewPractice, { class: "main" }),
    button("How to play", openGuide),
    guidedButton(),
    button(
      "Save this game",
      closing(() => saveGame(held)),
      { disabled: !held.game },
    ),
    button("Open a game", closing(openGame)),
    button("Earlier games", openEarlierGames),
    button("Review a game", chooseReview),
    button("Your bag", () => openBag()),
    atTable && button("Name or add sides", () => openSides()),
    atTable && button("Share a link", openShare),
  ];
  const about = [
    `It counts ${setup.words.count.toLocaleString("en")} words.`,
    beansInUse().estimated && "Tips and practice games rest on estimated bean counts.",
    setup.english && "Definitions are based on Princeton's WordNet.",
    "The bundled words are from SCOWL, WordNet and UKACD, Copyright (c) J Ross Beresford 1993-1999.",
    "Unofficial, with no tie to the game's publisher.",
  ];
  openSheet("Menu", [
    el("div", { class: "choices" }, games),
    el("h3", {}, "Progress in puzzles"),
    progressFiles(),
    keepingButton(),
    el("h3", {}, "Tips"),
    reaches(),
    el("h3", {}, "House rules"),
    houseRules(held),
    el(
      "p",
      { class: "small credit" },
      setup.site && [el("span", { class: "offline" }, offlineInWords()), " "],
      about.filter(Boolean).join(" "),
      setup.site && [" ", el("a", { href: "NOTICES.txt", target: "_blank" }, "Licences")],
    ),
  ]);
}

export function offlineInWords() {
  return `This page ${setup.offline ? "now works offline" : "is not stored for offline use yet"}.`;
}
