// What the browser keeps. docs/reference/files.md describes it, and tests/data has each format.
import { notice } from "./notice.js";

const FORMAT = 1;

// One host may have several sites, each with its own beans and words.
export const keyOf = (name) => `jabuka ${new URL(".", location.href).pathname} ${name}`;

const ofNewerVersion = new Set();

/** What is damaged is set aside. What a newer version wrote is left for that version. */
export function read(name, usual, isSound = () => true) {
  let text = null;
  try {
    text = localStorage.getItem(keyOf(name));
    if (text === null) return usual;
    const { format, ...stored } = JSON.parse(text);
    if (format === FORMAT && isSound({ ...usual, ...stored })) return { ...usual, ...stored };
    if (format > FORMAT) {
      ofNewerVersion.add(name);
      notice.tell(
        "A newer version of this page has stored your games. Until you update, nothing more is kept.",
      );
      return usual;
    }
  } catch {
    if (text === null) return usual; // The first write will tell that nothing can be kept.
  }
  put(`${name} set aside`, text);
  notice.tell("Something that this page had stored is damaged. It is set aside.");
  write(name, usual);
  return usual;
}

export function write(name, value) {
  if (!ofNewerVersion.has(name)) put(name, JSON.stringify({ format: FORMAT, ...value }));
}

const FULL = "This browser will not keep the game. Save it from the menu before you leave.";
const BLOCKED =
  "This browser keeps nothing, so your games and progress go when you leave. Allow cookies, or save your game from the menu.";

export let hasFailed = false;

function put(name, text) {
  try {
    localStorage.setItem(keyOf(name), text);
  } catch (error) {
    if (!hasFailed) notice.tell(error.name === "QuotaExceededError" ? FULL : BLOCKED);
    hasFailed = true;
  }
}

/** Calls back when another tab has written. */
export function whenWritten(name, changed) {
  addEventListener("storage", (event) => event.key === keyOf(name) && event.newValue && changed());
}
