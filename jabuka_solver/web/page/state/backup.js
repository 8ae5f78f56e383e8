// Every game and the progress as one file, to keep or to take elsewhere. docs/reference/files.md has it.
import { inHex, Refusal } from "./ask.js";
import { earlierGames, MOST_EARLIER, practiceGame, scoresInWords, tableGame } from "./held_game.js";
import { makeWaitingChanges, standing, storedText } from "./progress.js";
import { write } from "./storage.js";

const FORMAT = 1;
const HELD = { table: tableGame, practice: practiceGame };

/** A browser that will not keep progress has none. */
const progressText = () => storedText().catch(() => undefined);

export const isEmpty = async () =>
  !Object.values(HELD).some((held) => held.begun) &&
  !earlierGames().length &&
  !(await progressText());

export async function backupText() {
  const current = Object.values(HELD)
    .filter((held) => held.game && held.begun)
    .map(({ kind, game, view, queue }) => {
      return { kind, title: scoresInWords(view), time: Date.now(), game, moves: queue };
    });
  await makeWaitingChanges().catch(() => {});
  const progress = (await progressText()) ?? null;
  const backup = { format: FORMAT, kind: "backup", current, earlier: earlierGames(), progress };
  return `${JSON.stringify(backup)}\n`;
}

/** Only its start is read, since the file may be a film. */
export const isBackup = async (file) =>
  /"kind":\s*"backup"/.test(
    await file
      .slice(0, 100)
      .text()
      .catch(() => ""),
  );

// Python checks the rest of a game when it is opened.
const isGame = ({ kind, title, time, game, moves = [] }) =>
  Object.hasOwn(HELD, kind) &&
  typeof title === "string" &&
  Number.isFinite(time) &&
  [moves, game.events, kind === "table" ? game.start.sides : []].every((list) =>
    list.every((each) => each.constructor === Object),
  );

function parsed(text) {
  try {
    const backup = JSON.parse(text);
    const { format, current, earlier, progress } = backup;
    if (format > FORMAT) throw new Refusal("That file is from a newer version. Update this page.");
    const isText = progress === null || typeof progress === "string";
    if (format === FORMAT && isText && [...current, ...earlier].every(isGame)) return backup;
  } catch (error) {
    if (error instanceof Refusal) throw error;
  }
  throw new Refusal("That file is damaged. Save everything again, and open the new file.");
}

/** Gives how many were `added`, and for how many there was `noRoom`. Ours all stay as they are. */
function addGames({ current, earlier }) {
  const ours = earlierGames();
  // A game is known by what happened in it, since opening it may bring the rest up to date.
  const textOf = ({ game, queue, moves = queue }) =>
    JSON.stringify([game?.seed, game?.start, game?.events, moves ?? []]);
  const known = new Set([...ours, ...Object.values(HELD)].map(textOf));
  const theirs = [...current, ...earlier].filter((each) => !known.has(textOf(each)));
  const goingOn = theirs.filter((each) => current.includes(each) && !HELD[each.kind].begun);
  for (const { kind, game, title, moves } of goingOn)
    HELD[kind].begin({ game, title, waiting: moves });
  const others = theirs.filter((each) => !goingOn.includes(each));
  const fitting = others.slice(0, MOST_EARLIER - ours.length);
  write("earlier", { games: [...ours, ...fitting].sort((a, b) => b.time - a.time) });
  return { added: goingOn.length + fitting.length, noRoom: others.length - fitting.length };
}

/** Gives what `addGames` does, and how the progress `stands` if the file has any. */
export async function addBackup(file) {
  const backup = parsed(await file.text());
  const games = addGames(backup);
  if (backup.progress === null) return games;
  const stands = await standing({ hex: await inHex(new Blob([backup.progress])) }).catch(
    (error) => {
      if (!(error instanceof Refusal)) throw error;
      return { unreadable: error.message };
    },
  );
  return { ...games, stands };
}
