// All that the page keeps, as one file. docs/reference/files.md describes it.
import { ask, inHex, Refusal } from "./ask.js";
import { bag, isBeanSet } from "./bag.js";
import {
  earlierGames,
  isNamed,
  MOST_EARLIER,
  practiceGame,
  scoresInWords,
  tableGame,
  useBag,
} from "./held_game.js";
import { makeWaitingChanges, standing, storedText } from "./progress.js";
import { choose, settings, USUAL_SETTINGS } from "./settings.js";
import { setup } from "./setup.js";
import { isList, keepList, spellings } from "./spellings.js";
import { write } from "./storage.js";

const FORMAT = 1;
const MOST_BYTES = 64_000_000; // More than a browser keeps. The chosen file may be a film.
const HELD = { table: tableGame, practice: practiceGame };

/** A browser that will not keep progress has none. */
const progressText = () => storedText().catch(() => undefined);

export const isEmpty = async () =>
  !Object.values(HELD).some((held) => held.begun) &&
  !earlierGames().length &&
  !spellings.words.length &&
  !bag.counted &&
  !(await progressText());

/** A game counts once it is dealt, or its sides are named. */
const isInHand = (held) => held.begun || (held === tableGame ? isNamed() : Boolean(held.game));

export async function backupText() {
  const current = Object.values(HELD)
    .filter((held) => held.game && isInHand(held))
    .map(({ kind, game, view, queue }) => {
      return { kind, title: scoresInWords(view), time: Date.now(), game, moves: queue };
    });
  await makeWaitingChanges().catch(() => {});
  const progress = (await progressText()) ?? null;
  const earlier = earlierGames();
  const backup = { format: FORMAT, kind: "backup", current, earlier, progress, settings };
  if (spellings.words.length) backup.spellings = spellings;
  if (bag.counted) backup.bag = bag.counted.bean_set;
  return `${JSON.stringify(backup)}\n`;
}

export const isBackup = async (file) =>
  file.size <= MOST_BYTES && /"kind":\s*"backup"/.test(await file.text().catch(() => ""));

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
    const isWhole =
      isText &&
      backup.settings.constructor === Object &&
      (!backup.spellings || isList(backup.spellings)) &&
      (!backup.bag || isBeanSet(backup.bag));
    if (format === FORMAT && isWhole && [...current, ...earlier].every(isGame)) return backup;
  } catch (error) {
    if (error instanceof Refusal) throw error;
  }
  throw new Refusal("That file is damaged. Save everything again, and open the new file.");
}

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** Whether all that happened in `part` did in `whole`. Opening a game may change the rest of it. */
function includes(whole, part) {
  if (!whole.game || !part.game) return false;
  const start = ({ kind, game }) => [kind, game.seed, game.start];
  const steps = ({ game, queue, moves = queue }) => [...game.events, ...(moves ?? [])];
  const all = steps(whole);
  return same(start(whole), start(part)) && steps(part).every((step, i) => same(step, all[i]));
}

/**
 * Gives the `place` of each game that was new, and whether it `continues` one of ours, which it then
 * replaces. The place is a kind of game, "earlier", or null where there was no room.
 */
function addGames({ current, earlier }) {
  const ours = earlierGames();
  const kept = [...ours];
  const isNew = (theirs) => ![...ours, HELD[theirs.kind]].some((each) => includes(each, theirs));
  const add = (theirs) => {
    const { kind, game, title, moves } = theirs;
    const continues = isInHand(HELD[kind]);
    if (continues ? includes(theirs, HELD[kind]) : current.includes(theirs)) {
      HELD[kind].begin({ game, title, waiting: moves, continues });
      return { place: kind, continues };
    }
    const older = kept.findIndex((each) => ours.includes(each) && includes(theirs, each));
    if (older >= 0) kept[older] = theirs;
    else if (kept.length < MOST_EARLIER) kept.push(theirs);
    else return { place: null, continues: false };
    return { place: "earlier", continues: older >= 0 };
  };
  const games = [...current, ...earlier].filter(isNew).map(add);
  write("earlier", { games: kept.sort((a, b) => b.time - a.time) });
  return games;
}

/** The file may be from a page with other robots, say. */
function canChoose(name, value) {
  const shape = (rules) => Object.keys(setup.rules).map((rule) => typeof rules?.[rule]);
  if (name === "rules") return same(shape(value), shape(setup.rules));
  if (typeof USUAL_SETTINGS[name] === "number") return Number.isInteger(value) && value >= 0;
  const choices = {
    tips: ["best", "gentle"],
    reach: Object.keys(setup.reaches),
    their_reach: Object.keys(setup.reaches),
    robot: setup.robots,
    puzzle_level: setup.puzzles.levels,
    puzzle_kind: Object.keys(setup.puzzles.kinds),
  };
  return (choices[name] ?? [true, false]).includes(value);
}

/** Takes each of `theirs` where ours is still the usual one, and gives whether there was any. */
function addSettings(theirs, withTable) {
  const names = Object.keys(USUAL_SETTINGS).filter(
    (name) =>
      settings[name] === USUAL_SETTINGS[name] &&
      settings[name] !== theirs[name] &&
      canChoose(name, theirs[name]) &&
      (withTable || name !== "side"),
  );
  choose(Object.fromEntries(names.map((name) => [name, theirs[name]])));
  if (names.includes("rules") && !tableGame.begun)
    tableGame.begin({ names: tableGame.view.sides.map(({ name }) => name), rules: settings.rules });
  return names.length > 0;
}

/** A list of ours stays, unless theirs is the same one and further on. */
function addSpellings(theirs) {
  if (!theirs) return null;
  const tried = ({ words }) => words.filter(({ solved }) => solved !== null).length;
  if (spellings.words.length) {
    if (theirs.text !== spellings.text) return "left";
    if (tried(theirs) <= tried(spellings)) return null;
  }
  keepList(theirs);
  return "added";
}

/** A bag of ours stays. */
async function addBag(theirs) {
  if (!theirs || same(theirs, bag.counted?.bean_set)) return null;
  if (bag.counted) return "left";
  try {
    useBag(await ask("bag", { bean_set: theirs }));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return "refused";
  }
  return "added";
}

/**
 * Gives the `games` as `addGames` does, whether there were `newSettings`, whether another spelling
 * `list` or `bag` was "added", "left" or "refused", and how the progress `stands` if the file has any.
 * The window's "brought" event tells of it.
 */
export async function addBackup(file) {
  const backup = parsed(await file.text());
  const theirBag = await addBag(backup.bag); // It comes first, so that their games keep their beans.
  const games = addGames(backup);
  const withTable = games.some(({ place }) => place === "table");
  const newSettings = addSettings(backup.settings, withTable);
  const added = { games, newSettings, bag: theirBag, list: addSpellings(backup.spellings) };
  dispatchEvent(new Event("brought"));
  if (backup.progress === null) return added;
  const stands = await standing({ hex: await inHex(new Blob([backup.progress])) }).catch(
    (error) => {
      if (!(error instanceof Refusal)) throw error;
      return { unreadable: error.message };
    },
  );
  return { ...added, stands };
}
