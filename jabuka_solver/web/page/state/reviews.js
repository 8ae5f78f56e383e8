// Getting reviews, and keeping the game that the Review view shows.
import { ask, Refusal } from "./ask.js";
import { addMisses } from "./progress.js";
import { settings } from "./settings.js";
import { setup } from "./setup.js";
import { read, write } from "./storage.js";

const MOST_KEPT = 4;

const kept = new Map(); // by question, with the newest last
// Play-outs are asked for one at a time, or they would use up the browser's few connections.
let thinking = Promise.resolve();

/** The quick `answer` comes first. On a server, one from play-outs then replaces it. */
class Review {
  answer = null;
  error = null;
  settled = false; // No better answer will come.
  added = null; // how many of its cards were new, once they are added

  async load(details, isWanted) {
    const get = async (think) => {
      try {
        const answer = await ask("review", { ...details, think }, isWanted, { quiet: true });
        this.answer = answer ?? this.answer;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        this.error = error.message;
      }
    };
    await get(false);
    if (setup.think && this.answer?.steps.some(({ moment }) => moment)) {
      dispatchEvent(new Event("review"));
      await (thinking = thinking.then(() => get(true)));
    }
    this.settled = true;
    dispatchEvent(new Event("review"));
    if (this.answer?.own && isWanted()) await this.addCards();
  }

  async addCards() {
    this.added = await addMisses(this.answer.cards);
    dispatchEvent(new Event("review"));
  }
}

/** The window's "review" event tells of each change to it. */
export function reviewOf(game, side) {
  const reach = settings.tips === "gentle" ? "child" : settings.reach;
  const details = { game, side, reach, their_reach: settings.their_reach };
  const key = JSON.stringify(details);
  const known = kept.get(key);
  const review = known ?? new Review();
  kept.delete(key);
  kept.set(key, review);
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value);
  if (!known) review.load(details, () => kept.get(key) === review);
  return review;
}

/** `played_on` is the move from which the practice game goes on, if it does. */
export const reviewed = read("review", { kind: null, game: null, side: 0, played_on: null });

export function keepReviewed(changes) {
  write("review", Object.assign(reviewed, changes));
}

export const stepOf = ({ steps }, move) =>
  steps.find(({ first, last }) => first <= move && move <= last);
