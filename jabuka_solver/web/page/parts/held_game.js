// A game that the browser holds: its record, what to draw, and the moves that wait for an answer.
// A move is stored before it is sent, and leaves the queue only together with its outcome.
import { ask, Refusal, tryAgainNow } from "./ask.js";
import { setup } from "./setup.js";
import { keepEarlier, read, whenWritten, write } from "./store.js";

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
    this.#state = read(kind, this.#usual());
    whenWritten(kind, () => {
      this.#state = read(kind, this.#usual());
      this.dispatchEvent(new Event("change"));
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

  get inProgress() {
    return Boolean(this.view?.begun && !this.view.result);
  }

  send(...moves) {
    this.queue.push(...moves);
    this.error = null;
    this.#changed();
    this.resume();
  }

  /** Replaces the game with a new one, or with the `game` among the details. */
  begin(details) {
    this.#state.question = null;
    this.send({ begin: details });
  }

  /** With no moves, the question is dropped. */
  answerQuestion(moves = []) {
    this.#state.question = null;
    this.queue.unshift(...moves);
    this.send();
  }

  /** Sends what waits. The first time, it also checks that the stored game still opens. */
  async resume() {
    tryAgainNow();
    if (this.#running) return;
    this.#running = true;
    try {
      while (!this.question && (this.queue.length || (this.game && !this.#checked))) {
        await this.#sendNext();
      }
    } finally {
      this.#running = false;
    }
  }

  async #sendNext() {
    const state = this.#state;
    const { begin } = state.queue[0] ?? {};
    const nextBegin = state.queue.findIndex((move) => move.begin);
    const moves = state.queue.slice(0, begin ? 1 : nextBegin < 0 ? undefined : nextBegin);
    let answer;
    try {
      answer = await ask(this.kind, begin ?? { game: state.game, moves });
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      answer = { ...state, used: moves.length, error: refusal.message };
    }
    this.#checked = true;
    if (state !== this.#state) return; // Another tab got there first.

    const { game, view, error, question } = answer;
    const used = state.queue.splice(0, begin ? 1 : answer.used);
    if (begin && !error && state.view?.begun) keepEarlier(this.kind, state.game, state.view);
    const nothingHappened = !begin && (!used.length || (used.length === 1 && (error || question)));
    const news = nothingHappened ? state.view.news : view?.news;
    Object.assign(state, { game, view: view && { ...view, news }, question });
    this.error = error ?? this.error;
    this.#changed();
    if (begin && !error) this.dispatchEvent(new CustomEvent("begun", { detail: begin }));
    if (error) {
      this.dispatchEvent(new CustomEvent("refusal", { detail: { move: used.at(-1), error } }));
    }
  }

  #changed() {
    write(this.kind, this.#state);
    this.dispatchEvent(new Event("change"));
  }
}

export const tableGame = new HeldGame("table", setup.empty_table);
export const practiceGame = new HeldGame("practice", { game: null, view: null });
