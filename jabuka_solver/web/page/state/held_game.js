// A game that the browser holds: its record, what to draw, and the moves that wait for an answer.
// A move is stored before it is sent, and leaves the queue only together with its outcome.
import { ask, Fault, inHex, Refusal, tryAgainNow } from "./ask.js";
import { keepBag } from "./bag.js";
import { setup } from "./setup.js";
import { read, whenWritten, write } from "./storage.js";

const OTHER_TABS_TIME = 3000; // ms
const MOST_BYTES = 900_000; // of a saved game
export const MOST_EARLIER = 20;

const isPlay = ({ action }) => ["call", "make", "take", "extend"].includes(action);

function isSound({ queue, view }) {
  const lists = view ? [queue, view.sides, view.pool, view.winners] : [queue];
  return lists.every(Array.isArray);
}

export const scoresInWords = ({ sides }) =>
  sides.map(({ name, score }) => `${name} ${score}`).join(", ");

export const earlierGames = () =>
  read("earlier", { games: [] }, ({ games }) => Array.isArray(games)).games;

/** A game that is replaced is kept, with any `moves` that it could not take. */
function keepEarlier(kind, game, title, moves) {
  const text = JSON.stringify(game);
  const others = earlierGames().filter((each) => JSON.stringify(each.game) !== text);
  const games = [{ kind, title, time: Date.now(), game, moves }, ...others].slice(0, MOST_EARLIER);
  write("earlier", { games });
}

/** A saved game, with the `view` that it belongs in and any `notes`. No game is replaced by this. */
export async function readGameFile(file) {
  if (file.size > MOST_BYTES)
    throw new Refusal(
      "That file is too large to be a saved game. Choose one that “Save this game” made.",
    );
  return ask("open", { hex: await inHex(file) });
}

/** Its events are "change", "begun" for another game, and "refusal" with the `move` and the `error`. */
class HeldGame extends EventTarget {
  #usual;
  #state;
  #running = false;
  #checked = false;

  constructor(kind, { game, view }) {
    super();
    this.kind = kind;
    this.error = null;
    this.#usual = () => ({ game, view, queue: [], question: null });
    this.#state = read(kind, this.#usual(), isSound);
    whenWritten(kind, () => {
      this.#state = read(kind, this.#usual(), isSound);
      this.dispatchEvent(new Event("change"));
      // The other tab sends its own moves, unless it is closed first.
      const state = this.#state;
      setTimeout(
        () => state === this.#state && state.queue.length && this.resume(),
        OTHER_TABS_TIME,
      );
    });
  }

  get game() {
    return this.#state.game;
  }

  get view() {
    return this.#state.view;
  }

  /** The moves that are not yet answered. */
  get queue() {
    return this.#state.queue;
  }

  /** What the referee needs to know before it can go on. */
  get question() {
    return this.#state.question;
  }

  /** Whether anything has happened in it, answered or not. Naming its sides is not enough. */
  get begun() {
    return Boolean(this.view?.begun) || this.queue.some(({ begin }) => !begin?.names);
  }

  get inProgress() {
    return Boolean(this.view?.begun && !this.view.result);
  }

  send(...moves) {
    // Whoever sees no answer will call again, and means it once.
    const waiting = new Set(this.queue.filter(isPlay).map((move) => JSON.stringify(move)));
    this.queue.push(...moves.filter((move) => !waiting.has(JSON.stringify(move))));
    this.error = null;
    this.#changed();
    this.resume();
  }

  /**
   * Replaces the game with a new one, or with the details' `game` and its `waiting` moves.
   * One that has a `title` is kept as an earlier game if it does not open.
   * One that `continues` this game leaves no earlier copy of it.
   */
  begin(details) {
    this.#state.question = null;
    this.send({ begin: details });
  }

  /** The player has gone on to something else, so the last refusal is no longer news. */
  dropError() {
    this.error = null;
    this.dispatchEvent(new Event("change"));
  }

  /** With no moves, the question is dropped. */
  answerQuestion(moves = []) {
    this.#state.question = null;
    this.queue.unshift(...moves);
    this.send();
  }

  /** What to draw may have changed, though the game has not. */
  lookAgain() {
    this.#checked = false;
    this.resume();
  }

  /** Sends what waits. The first time, it also checks that the stored game still opens. */
  async resume() {
    tryAgainNow();
    if (this.#running) return;
    this.#running = true;
    try {
      let goesOn = true;
      while (goesOn && !this.question && (this.queue.length || (this.game && !this.#checked))) {
        goesOn = await (this.queue[0]?.begin ? this.#sendBegin() : this.#sendMoves());
      }
    } finally {
      this.#running = false;
    }
  }

  /** An answer or a `Refusal`. It is null if another tab has changed the game meanwhile. */
  async #ask(details) {
    const state = this.#state;
    const thinks = this.view?.robot_thinks && details.moves?.length > 0;
    const answer = await ask(this.kind, details, { thinks }).catch((error) => {
      if (error instanceof Refusal) return error;
      throw error;
    });
    this.#checked = true;
    return state === this.#state ? answer : null;
  }

  /** The first `unsent` moves of the queue are those of a game that does not open. */
  async #sendBegin(unsent = 0) {
    const answer = await this.#ask(this.queue[unsent].begin);
    if (!answer) return true;
    const [move] = this.queue.splice(unsent, 1);
    if (answer instanceof Refusal) {
      const { game, title, waiting } = move.begin;
      if (title) keepEarlier(this.kind, game, title, waiting);
      this.#refused(move, answer.message);
      return !unsent;
    }
    const moves = this.queue.splice(0, unsent);
    if ((this.view?.begun && !move.begin.continues) || moves.length)
      keepEarlier(this.kind, this.game, scoresInWords(this.view), moves);
    this.queue.unshift(...(move.begin.waiting ?? []));
    Object.assign(this.#state, { game: answer.game, view: answer.view });
    this.error = null;
    this.#changed();
    this.dispatchEvent(new CustomEvent("begun", { detail: move.begin }));
    return true;
  }

  async #sendMoves(most = Infinity) {
    const nextBegin = () => this.queue.findIndex((move) => move.begin);
    const moves = this.queue.slice(0, nextBegin() < 0 ? most : Math.min(most, nextBegin()));
    const answer = await this.#ask({ game: this.game, moves });
    if (!answer) return true;
    if (answer instanceof Fault && moves.length > 1) return this.#sendMoves(1);
    if (answer instanceof Fault && moves.length) {
      this.#dropItsUndo(1);
      this.#refused(this.queue.shift(), answer.message);
      return true;
    }
    if (answer instanceof Refusal) {
      // It is the game that does not open, as under other beans. Its moves wait until it does.
      if (nextBegin() >= 0) return this.#sendBegin(nextBegin());
      this.#refused(null, answer.message);
      return false;
    }

    const used = this.queue.splice(0, answer.used);
    const stopped = Boolean(answer.error || answer.question);
    const undone = stopped && this.#dropItsUndo(0);
    const anyMade = used.length > (stopped ? 1 : 0);
    const { news, numbered, news_of_the_bag } = anyMade ? answer.view : this.view;
    const view = { ...answer.view, news, numbered, news_of_the_bag };
    Object.assign(this.#state, {
      game: answer.game,
      view,
      question: undone ? null : answer.question,
    });
    if (answer.error && !undone) this.#refused(used.at(-1), answer.error);
    else this.#changed();
    return true;
  }

  /** An undo that was meant for a move that was not made must not undo the one before. */
  #dropItsUndo(from) {
    let steps = 0;
    for (let i = from; i < this.queue.length && !this.queue[i].begin; i++) {
      steps += this.queue[i].action === "undo" ? -1 : 1;
      if (steps < 0) {
        this.queue.splice(i, 1);
        return true;
      }
    }
    return false;
  }

  #refused(move, error) {
    this.error = error;
    this.#changed();
    this.dispatchEvent(new CustomEvent("refusal", { detail: { move, error } }));
  }

  #changed() {
    write(this.kind, this.#state);
    this.dispatchEvent(new Event("change"));
  }
}

export const tableGame = new HeldGame("table", setup.empty_table);
export const practiceGame = new HeldGame("practice", { game: null, view: null });

const namesOf = ({ sides }) => sides.map(({ name }) => name).join();

/** Whether the players at the table have given their names. */
export const isNamed = () => namesOf(tableGame.view) !== namesOf(setup.empty_table.view);

/** The game at the Table is played with this very bag, unless it is over. */
export function useBag(answer, forTheTable = false) {
  keepBag(answer);
  const { view } = tableGame;
  if (!tableGame.begun) {
    tableGame.begin({ names: view.sides.map(({ name }) => name), rules: view.rules });
  } else if (forTheTable || !view.ending) tableGame.send({ action: "bag" });
  else tableGame.lookAgain();
}
