// Asking Python, which is on the server or in the site's worker. Every question is safe to repeat.
import { notice } from "./notice.js";
import { setup } from "./setup.js";

const PATIENCE = 8000; // ms for a first try. Each later one may take twice as long.
const SLOW = 1200; // ms before the player is told
const MOST_PAUSE = 3000;
const TRIES_AFTER_A_FAULT = 3;

/** Python understood the question, and said no. Asking again would not help. */
export class Refusal extends Error {}

/** Python failed on the question, time after time. */
export class Fault extends Refusal {}

const python = setup.site ? await import("../site/python.js") : null;
let answered = false;
let wake = () => {};

async function post(question, body, patience) {
  const response = await fetch(`api/page/${question}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body,
    signal: AbortSignal.timeout(patience),
  });
  return { status: response.status, text: await response.text() };
}

function pause(tries) {
  const earlier = wake;
  return new Promise((done) => {
    setTimeout(done, Math.min(MOST_PAUSE, 200 * 2 ** tries));
    wake = () => {
      earlier();
      done();
    };
  });
}

/** Questions that wait to be asked again go now. */
export function tryAgainNow() {
  wake();
  wake = () => {};
}
addEventListener("online", tryAgainNow);

/**
 * Asks until there is an answer. It gives null if `isWanted` turns false first.
 * Whoever asks with `quiet` tells the player about the wait.
 */
export async function ask(question, details, isWanted = () => true, { quiet = false } = {}) {
  const body = JSON.stringify(details);
  const topic = Symbol();
  let slow = details.think ? "Thinking. The first time may take a minute." : "Working on it…";
  if (python && !answered) slow = "Getting ready. Your taps are kept.";
  const timer = setTimeout(() => !quiet && isWanted() && notice.say(topic, slow), SLOW);
  let faults = 0;
  try {
    for (let tries = 0; isWanted(); tries++) {
      let trouble = "The server does not answer. Your taps are kept, and the page keeps trying.";
      try {
        // The first time, thinking waits for a compiler.
        const patience = details.think ? 300_000 : PATIENCE * 2 ** Math.min(tries, 5);
        const { status, text } = await (python?.send ?? post)(question, body, patience);
        if (status === 500 && ++faults === TRIES_AFTER_A_FAULT) {
          throw new Fault("Something went wrong, so that was not done. The game is as it was.");
        }
        // Any other status is from something else that has the server's address.
        if (status === 200 || status === 400) {
          const answer = JSON.parse(text);
          answered = true;
          if (status === 400) throw new Refusal(answer.error ?? "The server did not understand.");
          return isWanted() ? answer : null;
        }
      } catch (error) {
        if (error instanceof Refusal) throw error;
        if (python) trouble = error.message;
      }
      clearTimeout(timer);
      if (tries) notice.say(topic, trouble);
      await pause(tries);
    }
    return null;
  } finally {
    clearTimeout(timer);
    notice.clear(topic);
  }
}

/** Asks on behalf of one part of the page, where only the newest question matters. */
export class Asker {
  #newest = 0;

  forget() {
    this.#newest += 1;
  }

  async ask(question, details, show, refuse) {
    const mine = ++this.#newest;
    const isWanted = () => mine === this.#newest;
    try {
      const answer = await ask(question, details, isWanted);
      if (answer) show(answer);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (isWanted()) refuse(error.message);
    }
  }
}

/** A file, as a question carries it. */
export async function inHex(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
