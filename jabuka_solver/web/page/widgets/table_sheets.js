// The sheets that put a real table right, and that enter much of it at once.
import { tableGame } from "../state/held_game.js";
import { choose, settings } from "../state/settings.js";
import { setup } from "../state/setup.js";
import { button, checkbox, el, field, form, letterField, problem, select } from "./dom.js";
import { closing, openSheet } from "./sheet.js";

const done = (text) => el("button", { class: "main wide" }, text);

export function openTypeBeans(text = "", error = null) {
  const beans = letterField({
    id: "beans",
    value: text,
    placeholder: "a o nd r m",
    autofocus: true,
  });
  const add = () =>
    beans.value.trim() && tableGame.send({ action: "type_beans", text: beans.value });
  const label = "The beans, with spaces between them";
  openSheet(
    "Type beans",
    form(closing(add), field(label, beans), problem(error), done("Flip them")),
  );
}

export function openSide(side, typedWords = "", error = null) {
  const now = tableGame.view.sides[side];
  const name = el("input", { value: now.name, maxlength: 30, required: true, autocomplete: "off" });
  const numbers = Array.from({ length: setup.most_blanks + 1 }, (_, n) => [n, String(n)]);
  const blanks = select(numbers, now.blanks, () => {});
  const words = letterField({ value: typedWords, placeholder: "cat pond" });
  const mine = checkbox("The tips are for this side", settings.side === side, () => {});
  mine.control.disabled = settings.side === side;
  const save = () => {
    const number = Number(blanks.value);
    if (name.value !== now.name) tableGame.send({ action: "rename", side, text: name.value });
    if (number !== now.blanks) tableGame.send({ action: "blanks", side, number });
    if (words.value.trim()) tableGame.send({ action: "type_words", side, text: words.value });
    if (mine.control.checked) choose({ side });
  };
  const fields = [
    el("div", { class: "choices" }, field("Name", name), field("Blanks in hand", blanks)),
    field("Add words that it has already", words),
    el(
      "p",
      { class: "small" },
      "They take nothing from the pool. Tap a word later to mark its doubles and blanks.",
    ),
    problem(error),
    mine,
  ];
  openSheet(now.name, form(closing(save), fields, done("Done")));
}

export function openFaceDown() {
  const { face_down: faceDown, ending } = tableGame.view;
  const count = el("input", {
    inputmode: "numeric",
    pattern: "[0-9]{1,3}",
    value: faceDown,
    required: true,
  });
  const set = (number) => number !== faceDown && tableGame.send({ action: "face_down", number });
  openSheet("Beans face down", [
    el(
      "p",
      { class: "small" },
      "The page counts down as you flip. When none is left, the next play ends the game.",
    ),
    form(
      closing(() => set(Number(count.value))),
      field("Face down now", el("div", { class: "row" }, count, el("button", {}, "Set"))),
    ),
    el(
      "div",
      { class: "choices" },
      faceDown > 0 &&
        button(
          "That was the final flip",
          closing(() => set(0)),
        ),
      !ending &&
        button(
          "End the game",
          closing(() => tableGame.send({ action: "end" })),
        ),
    ),
  ]);
}

export const openNewGame = () => openNames(tableGame.view.sides.map(({ name }) => name));

export function openNames(known, error = null) {
  const list = el("div", { class: "name-list" });
  const names = () => [...list.querySelectorAll("input")];
  const counts = Array.from({ length: setup.most_sides - 1 }, (_, i) => [i + 2, `${i + 2} sides`]);
  const resize = (count) => {
    names()
      .slice(count)
      .forEach((input) => input.remove());
    for (let side = names().length; side < count; side++) {
      const label = `Side ${side + 1}`;
      const value = known[side] ?? "";
      list.append(
        el("input", {
          value,
          placeholder: label,
          "aria-label": label,
          maxlength: 30,
          autocomplete: "off",
          onfocus: (event) => event.target.select(),
        }),
      );
    }
  };
  const begin = () => {
    const typed = names().map((input) => input.value.trim() || input.placeholder);
    choose({ side: 0 });
    tableGame.begin({ names: typed, rules: settings.rules });
  };
  resize(known.length);
  const fields = [
    tableGame.inProgress &&
      el(
        "p",
        { class: "heading" },
        "This replaces the game on the table. You can get it back from the menu, under Earlier games.",
      ),
    field(
      "Players or teams",
      select(counts, known.length, (count) => resize(Number(count))),
    ),
    list,
    problem(error),
  ];
  openSheet("New game", form(closing(begin), fields, done("Start")));
}
