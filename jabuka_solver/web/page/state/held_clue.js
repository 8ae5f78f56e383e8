// The gentle clue that a player is following. It outlives a reload, but not the tab.
import { keyOf } from "./storage.js";

/** A clue has the `play` that Python is asked to keep, and the `step` that has been shown. */
export function recallClue(name) {
  try {
    const { play, step } = JSON.parse(sessionStorage.getItem(keyOf(`clue ${name}`)));
    return play && step >= 1 ? { play, step } : null;
  } catch {
    return null;
  }
}

export function rememberClue(name, clue) {
  try {
    sessionStorage.setItem(keyOf(`clue ${name}`), JSON.stringify(clue));
  } catch {
    // A browser may refuse any storage.
  }
}
