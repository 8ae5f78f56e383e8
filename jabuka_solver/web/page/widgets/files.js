// Saving and opening games and progress, and bringing back an earlier game.
import { inHex, Refusal } from "../state/ask.js";
import { addBackup, backupText, isBackup } from "../state/backup.js";
import {
  earlierGames,
  MOST_EARLIER,
  practiceGame,
  readGameFile,
  tableGame,
} from "../state/held_game.js";
import { notice } from "../state/notice.js";
import { makeWaitingChanges, setAside, standing, storedText, today } from "../state/progress.js";
import { setup } from "../state/setup.js";
import { button, counted, el, problem } from "./dom.js";
import { closing, confirmFirst, openSheet } from "./sheet.js";

const TYPES = { json: "application/json", html: "text/html", toml: "application/toml" };

/** Gives the file's name. */
export function download(kind, text, ending = "json") {
  const name = `jabuka-${kind}-${today()}.${ending}`;
  const href = URL.createObjectURL(new Blob([text], { type: TYPES[ending] }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return name;
}

/** Moves that have no answer yet are saved too, and are made when the file is opened. */
export function saveGame({ kind, game, queue }) {
  const whole = queue?.length ? { ...game, waiting: queue } : game;
  download(kind, `${JSON.stringify(whole, null, 1)}\n`);
}

/** A file of everything is added, whichever button was tapped for it. A phone knows no type for TOML. */
export function pickFile(open, accept = ".json,application/json") {
  const picker = el("input", { type: "file", accept, hidden: true });
  picker.onchange = async () => {
    const [file] = picker.files;
    if (file) ((await isBackup(file)) ? openBackup : open)(file);
  };
  // WebKit may drop an input that is not in the document while the player is still choosing.
  document.querySelector("input[type=file]")?.remove();
  document.body.append(picker);
  picker.click();
}

function goOnWith(kind, game, { notes = [], moves = [] }) {
  const held = kind === "table" ? tableGame : practiceGame;
  const replace = () => {
    location.hash = kind === "table" ? "#hints" : "#practise";
    held.begin({ game, waiting: moves });
    if (notes.length) notice.mention(notes.join(" "));
  };
  if (!held.inProgress) return replace();
  const text = "You can get it back from the menu, under Earlier games.";
  confirmFirst("Replace the game in progress?", text, "Replace it", "Keep playing", replace);
}

/** `use` gets what `readGameFile` gives. If that fails, any `comfort` follows the reason. */
export const pickGame = (use, comfort = null) =>
  pickFile(async (file) => {
    try {
      use(await readGameFile(file));
    } catch (error) {
      const reason = error instanceof Refusal ? error.message : "That file cannot be read.";
      openSheet("The file was not opened", [problem(reason), comfort && el("p", {}, comfort)]);
    }
  });

export const openGame = () =>
  pickGame(
    ({ view, game, notes, waiting }) => goOnWith(view, game, { notes, moves: waiting }),
    "Your games are as they were.",
  );

export const gameRow = (title, about, act) =>
  button([el("b", {}, title), el("span", { class: "small" }, about)], closing(act), {
    class: "earlier",
  });

/** `use` gets the one that is tapped. */
export const earlierRows = (use) =>
  earlierGames().map((earlier) => {
    const { kind, title, time } = earlier;
    const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return gameRow(title, `${kind === "table" ? "Table" : "Practice"} · ${when}`, () =>
      use(earlier),
    );
  });

export function openEarlierGames() {
  const rows = earlierRows(({ kind, game, moves }) => goOnWith(kind, game, { moves }));
  const kept = `The last ${MOST_EARLIER} games that you replaced are kept here. To keep one for good, open it and save it.`;
  openSheet("Earlier games", [rows, el("p", { class: "small" }, kept)]);
}

/** Wraps an action, so that a sheet with this title tells why it failed. */
const orElse =
  (title, act) =>
  async (...details) => {
    try {
      await act(...details);
    } catch (error) {
      const reason = error instanceof Refusal ? error.message : "The file cannot be used.";
      openSheet(title, [problem(reason), el("p", {}, "Your progress is as it was.")]);
    }
  };

const saveProgress = orElse("Nothing was saved", async () => {
  await makeWaitingChanges();
  const text = await storedText();
  if (text === undefined) throw new Refusal("There is no progress yet. Try a puzzle first.");
  download("progress", text);
});

const progressInWords = ({ cards, solved }) =>
  `You now have ${counted(cards, "card")}, and have solved ${counted(solved, "puzzle")}.`;

/** The file is the terminal's. Opening one adds to what the browser has. */
const openProgress = orElse("The file was not opened", async (file) => {
  if (file.size > setup.puzzles.most_bytes)
    throw new Refusal(
      "That file is too large to be saved progress. Choose one that “Save progress” made.",
    );
  const stands = await standing({ hex: await inHex(file) });
  if (stands.unreadable) throw new Refusal(stands.unreadable);
  const had = `It had ${counted(stands.opened, "new card")}.`;
  openSheet("The progress is added", el("p", {}, `${had} ${progressInWords(stands)}`));
});

/** `saved` gets the file's name. */
export const saveEverything = orElse("Nothing was saved", async (saved) =>
  saved(download("everything", await backupText())),
);

const PLACES = { table: "Table", practice: "Practise", earlier: "Earlier games in the menu" };

function gamesInWords(games) {
  const updated = games.filter(({ continues }) => continues).length;
  const added = games.length - updated;
  const places = Object.keys(PLACES).filter((name) => games.some(({ place }) => place === name));
  const where = new Intl.ListFormat("en").format(places.map((name) => PLACES[name]));
  const sentences = [
    (added || !updated) && `It added ${counted(added, "game")}.`,
    updated && `It brought ${counted(updated, "game")} up to date.`,
    where && `Look under ${where}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

const openBackup = orElse("The file was not opened", async (file) => {
  const { games, newSettings, list, bag, stands } = await addBackup(file);
  const placed = games.filter(({ place }) => place);
  const noRoom = games.length - placed.length;
  const left = `There is no room here for ${counted(noRoom, "more game")}, so keep the file.`;
  openSheet("The file is opened", [
    el("p", {}, gamesInWords(placed)),
    noRoom > 0 && problem(left),
    newSettings && el("p", {}, "Its settings came too, where you had chosen none here."),
    bag === "added" && el("p", {}, "Its counted bag came too."),
    bag === "left" &&
      el("p", {}, "Your bag stays. To use the file's, reset yours and open it again."),
    bag === "refused" && problem("Its counted bag does not fit this page's beans."),
    list === "added" && el("p", {}, "Its spelling list came too. Look under Puzzles."),
    list === "left" &&
      el("p", {}, "Your spelling list stays. To use the file's, drop yours and open it again."),
    stands?.unreadable
      ? problem(`Its progress was not added. ${stands.unreadable}`)
      : stands && el("p", {}, progressInWords(stands)),
  ]);
});

export const openEverything = () =>
  pickFile(() => {
    const cure = "Choose the file whose name begins with jabuka-everything.";
    openSheet("The file was not opened", problem(`That is another kind of file. ${cure}`));
  });

export const progressFiles = () =>
  el(
    "div",
    { class: "choices" },
    button("Save progress", closing(saveProgress)),
    button(
      "Open progress",
      closing(() => pickFile(openProgress)),
    ),
  );

/** For progress that is damaged or full. */
export function startAgain(started) {
  const act = orElse("That was not done", async () => {
    download("progress", await storedText());
    await setAside();
    started();
  });
  const text = "The old progress is saved as a file first.";
  confirmFirst("Start the progress again?", text, "Start again", "Keep it", act);
}
