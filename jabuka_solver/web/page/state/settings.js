// The player's choices. The window's "settings" event tells of each change, in any tab.
import { read, whenWritten, write } from "./storage.js";

export const USUAL_SETTINGS = {
  tips: "hidden", // or "best" or "gentle". A tip that has been seen cannot be unseen.
  side: 0,
  reach: "family",
  their_reach: null,
  rules: null, // until the player chooses, those that the page was started with
  robot: null, // the one that suits the player
  race: false,
  puzzle_level: null,
  puzzle_kind: null,
  guided: false, // whether the guided game has been played to its end, or declined
  guided_step: 0, // from which it goes on
};

export const settings = read("settings", { ...USUAL_SETTINGS });

export function choose(changes) {
  write("settings", Object.assign(settings, changes));
  dispatchEvent(new Event("settings"));
}

whenWritten("settings", () => {
  Object.assign(settings, read("settings", USUAL_SETTINGS));
  dispatchEvent(new Event("settings"));
});
