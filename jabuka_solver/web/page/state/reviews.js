// Getting reviews, and keeping the game that the Review view shows.
import { ask, Refusal } from "./ask.js";
import { addMisses } from "./progress.js";
import { settings } from "./settings.js";
import { setup } from "./setup.js";
import { keyOf, read, write } from "./storage.js";

const MOST_KEPT = 4;

const kept = new Map(); // by question, with the newest last
let current = null; // the review that is being worked on, and how to stop that

// The latest findings outlive a reload, but not the tab. They can always be found again.
const FINDINGS = keyOf(`findings by level ${setup.words.sha256}`);

function remember(asked, findings) {
  try {
    sessionStorage.setItem(FINDINGS, JSON.stringify({ asked, findings }));
  } catch {
    // A browser may refuse any storage.
  }
}

function recall(asked) {
  try {
    const stored = JSON.parse(sessionStorage.getItem(FINDINGS));
    return stored.asked === asked ? [...stored.findings] : [];
  } catch {
    return [];
  }
}

/** Its first `answer` has only the steps. Then each move is examined, and a `graded` one comes. */
class Review {
  #details;
  answer = null;
  findings;
  error = null;
  added = null; // what came of adding its cards

  constructor(details) {
    this.#details = details;
    this.findings = recall(JSON.stringify(details));
  }

  async goOn(signal) {
    const { findings } = this;
    try {
      while (!this.answer?.graded && !this.error) {
        const thinks = findings.length < this.answer?.moves;
        const [question, piece] = thinks
          ? ["examine", { number: findings.length }]
          : ["review", { findings: this.answer ? findings : [] }];
        const details = { ...this.#details, levels: this.answer?.levels, ...piece };
        const answer = await ask(question, details, { signal, thinks, quiet: true });
        if (!answer) return;
        if (thinks) findings.push(answer);
        else this.answer = answer;
        remember(JSON.stringify(this.#details), findings);
        dispatchEvent(new Event(thinks ? "finding" : "review"));
        if (answer.graded && answer.adds_cards) await this.addCards();
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.error = error.message;
      remember(null, []);
      dispatchEvent(new Event("review"));
    }
  }

  async addCards() {
    this.added = await addMisses(this.answer.cards, this.answer.shown);
    dispatchEvent(new Event("review"));
  }
}

/** The window's "finding" event tells of each new finding, and "review" of any other change. */
export function reviewOf(game, side) {
  // The menu begins at "family", so only another reach is one that the player has named.
  const reach = settings.reach === "family" ? null : settings.reach;
  const details = { game, side, reach, their_reach: settings.their_reach };
  const key = JSON.stringify(details);
  const review = kept.get(key) ?? new Review(details);
  kept.delete(key);
  kept.set(key, review);
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value);
  return review;
}

/** Only the review in sight is worked on, or with null, none. It goes on from where it stopped. */
export function workOn(review) {
  if (current?.review === review) return;
  current?.work.abort();
  current = review && { review, work: new AbortController() };
  review?.goOn(current.work.signal);
}

/** `played_on` is the move from which the practice game goes on, if it does. */
export const reviewed = read("review", { kind: null, game: null, side: 0, played_on: null });

export function keepReviewed(changes) {
  write("review", Object.assign(reviewed, changes));
}

export const stepOf = ({ steps }, move) =>
  steps.find(({ first, last }) => first <= move && move <= last);
