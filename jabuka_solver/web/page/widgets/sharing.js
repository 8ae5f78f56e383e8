// A link to the table: making one, and opening one. answers/views/links.py has its keys.
import { scoresInWords, tableGame } from "../state/held_game.js";
import { choose, settings } from "../state/settings.js";
import { button, el, fill } from "./dom.js";
import { confirmFirst, openSheet } from "./sheet.js";

const tableLink = () => [
  ...(settings.tips === "gentle" ? [["gentle", 1]] : []),
  ...(settings.side ? [["for", settings.side + 1]] : []),
  ...tableGame.view.link,
];

export function addressField(pairs) {
  const address = `${location.origin}${location.pathname}?${new URLSearchParams(pairs)}`;
  const shown = el("input", {
    value: address,
    readonly: true,
    "aria-label": "The address",
    onfocus: () => shown.select(),
  });
  const copy = async ({ target }) => {
    shown.select();
    // The clipboard is only for HTTPS, and the server speaks plain HTTP.
    const copied = await navigator.clipboard?.writeText(address).then(
      () => true,
      () => false,
    );
    target.textContent =
      copied || document.execCommand("copy") ? "Copied" : "Copy it from the field";
  };
  return [shown, button("Copy", copy, { class: "main wide" })];
}

export function openShare() {
  const place = el("div", { class: "about" });
  const draw = () => {
    if (!place.isConnected) return tableGame.removeEventListener("change", draw);
    const ready = tableGame.view.link && !tableGame.queue.length;
    fill(
      place,
      ready ? addressField(tableLink()) : el("p", {}, "It comes once your last taps are answered."),
    );
  };
  const about =
    "This address opens the table as it is now, with its names and house rules. To pass on its moves too, save the game.";
  openSheet("Share the table", [el("p", {}, about), place]);
  tableGame.addEventListener("change", draw);
  draw();
}

const isGentle = ({ gentle }) => gentle?.some((value) => value && value !== "0");

tableGame.addEventListener("begun", ({ detail: { link } }) => {
  if (!link) return;
  // A table that is typed into an address is a question, but one that is shared is a game.
  const asks = !link.side && settings.tips === "hidden";
  choose({
    side: Math.max(0, parseInt(link.for, 10) - 1 || 0),
    tips: isGentle(link) ? "gentle" : asks ? "best" : settings.tips,
  });
});

// An address with a slip in it is put back, so that it can be corrected.
tableGame.addEventListener("refusal", ({ detail: { move } }) => {
  if (!move?.begin?.link) return;
  const pairs = Object.entries(move.begin.link).flatMap(([key, values]) =>
    [values].flat().map((value) => [key, value]),
  );
  history.replaceState(null, "", `?${new URLSearchParams(pairs)}${location.hash}`);
  dispatchEvent(new Event("address"));
});

/** Opens the table that the address holds, if any. It asks before it replaces a game. */
export function openSharedTable() {
  const address = new URLSearchParams(location.search);
  const link = Object.fromEntries([...address.keys()].map((key) => [key, address.getAll(key)]));
  // A reload must go on with the game, and not open the address again.
  if (location.search) history.replaceState(null, "", location.pathname + location.hash);
  const shared = ["beans", "theirs", "mine", "side"].some((key) => link[key]?.some(Boolean));
  const open = () => tableGame.begin({ link, rules: settings.rules });
  if (!shared) {
    if (isGentle(link)) choose({ tips: "gentle" });
  } else if (tableGame.begun) {
    const text = `It replaces your game (${scoresInWords(tableGame.view)}). You can get that back from the menu, under Earlier games.`;
    confirmFirst("Open the shared table?", text, "Open it", "Keep my game", open);
  } else open();
  return shared;
}
