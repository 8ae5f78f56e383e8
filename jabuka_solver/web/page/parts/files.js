// Saving a game, opening one, and sharing a table as an address.
import { ask, Refusal } from "./ask.js";
import { button, el, problem } from "./dom.js";
import { practiceGame, tableGame } from "./held_game.js";
import { notice } from "./notice.js";
import { closing, confirmFirst, openSheet } from "./sheet.js";
import { choose, earlierGames, MOST_EARLIER, settings } from "./store.js";

export const MOST_BYTES = 900_000;

export const today = () => new Date().toLocaleDateString("sv"); // as 2031-12-31

export function download(kind, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  el("a", { href, download: `jabuka-${kind}-${today()}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const saveGame = ({ kind, game }) => download(kind, `${JSON.stringify(game, null, 1)}\n`);

export async function inHex(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function pickFile(open) {
  const picker = el("input", { type: "file", accept: ".json,application/json" });
  picker.onchange = () => picker.files[0] && open(picker.files[0]);
  picker.click();
}

function goOnWith(kind, game, { notes = [], moves = [] }) {
  const held = kind === "table" ? tableGame : practiceGame;
  const replace = () => {
    location.hash = kind === "table" ? "#hints" : "#practise";
    held.begin({ game, waiting: moves });
    if (notes.length) notice.tell(notes.join(" "));
  };
  if (!held.inProgress) return replace();
  const text = "You can get it back from the menu, under Earlier games.";
  confirmFirst("Replace the game in progress?", text, "Replace it", "Keep playing", replace);
}

async function openFile(file) {
  try {
    if (file.size > MOST_BYTES) throw new Refusal("That file is too large to be a saved game.");
    const { view, game, notes } = await ask("open", { hex: await inHex(file) });
    goOnWith(view, game, { notes });
  } catch (error) {
    const reason = error instanceof Refusal ? error.message : "That file cannot be read.";
    openSheet("The file was not opened", [
      problem(reason),
      el("p", {}, "Your games are as they were."),
    ]);
  }
}

export const chooseFile = () => pickFile(openFile);

export function openEarlierGames() {
  const row = ({ kind, title, time, game, moves }) => {
    const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const about = el(
      "span",
      { class: "small" },
      `${kind === "table" ? "Table" : "Practice"} · ${when}`,
    );
    return button(
      [el("b", {}, title), about],
      closing(() => goOnWith(kind, game, { moves })),
      { class: "earlier" },
    );
  };
  const kept = `The last ${MOST_EARLIER} games that you replaced are kept here. To keep one for good, open it and save it.`;
  openSheet("Earlier games", [earlierGames().map(row), el("p", { class: "small" }, kept)]);
}

/** An address has room for two sides: the one that the tips are for, and all the others. */
export function openShare() {
  const { sides, pool } = tableGame.view;
  const own = sides[settings.side] ?? sides[0];
  const others = sides.filter((side) => side !== own);
  const laid = (some) => some.flatMap(({ words }) => words.map((word) => word.laid)).join(" ");
  const query = new URLSearchParams({
    beans: [...pool.map(({ face }) => face), ..."?".repeat(own.blanks)].join(" "),
    theirs: laid(others),
    mine: laid([own]),
    their_blanks: Math.max(...others.map(({ blanks }) => blanks)),
  });
  const address = `${location.origin}${location.pathname}?${query}`;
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
  openSheet("Share the table", [
    el(
      "p",
      {},
      `This address opens the table as it is now, with ${own.name} against all the other words.`,
    ),
    shown,
    button("Copy", copy, { class: "main wide" }),
  ]);
}

tableGame.addEventListener("begun", ({ detail: { link, replaced } }) => {
  if (link && replaced) notice.tell("Your last game is in the menu, under Earlier games.");
});

// An address with a slip in it is put back, so that it can be corrected.
tableGame.addEventListener("refusal", ({ detail: { move } }) => {
  const link = move?.begin?.link;
  if (link) history.replaceState(null, "", `?${new URLSearchParams(link)}${location.hash}`);
});

/** Opens the table that the address holds, if any. The game that it replaces is kept. */
export function openSharedTable() {
  const address = new URLSearchParams(location.search);
  const read = (key) => address.getAll(key).join(" ");
  const link = { beans: read("beans"), theirs: read("theirs"), mine: read("mine") };
  const shared = Object.values(link).some(Boolean);
  if (read("gentle") && read("gentle") !== "0") choose({ tips: "gentle" });
  if (shared) {
    choose({ side: 0, tips: settings.tips === "hidden" ? "best" : settings.tips });
    const theirBlanks = parseInt(read("their_blanks"), 10);
    if (theirBlanks >= 0) link.their_blanks = theirBlanks;
    tableGame.begin({ link, rules: settings.rules });
  }
  // A reload must go on with the game, and not open the address again.
  if (location.search) history.replaceState(null, "", location.pathname + location.hash);
  return shared;
}
