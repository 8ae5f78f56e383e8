// Asking Python, which is on the server or in the site's worker. Every question is safe to repeat.
import { bag } from "./bag.js";
import { notice } from "./notice.js";
import { setup } from "./setup.js";

const PATIENCE = 8000; // ms for a first try. Each later one may take twice as long.
const SLOW = 1200; // ms before the player is told
// Thinking may wait for a compiler, and for the thinking of other players.
const THINKING_PATIENCE = 60_000;
const SLOW_THINKING = 3000;
const MOST_PAUSE = 3000;
const TRIES_AFTER_A_FAULT = 3;

/** Python understood the question, and said no. Asking again would not help. */
export class Refusal extends Error {}

/** Python failed on the question, time after time. */
export class Fault extends Refusal {}

const python = setup.site ? await import("../site/python.js") : null;
let answered = false;
let wake = () => {};

async function post(question, body, signal, patience) {
  const thisTry = new AbortController();
  const abort = () => thisTry.abort();
  const timer = setTimeout(abort, patience);
  signal?.addEventListener("abort", abort);
  try {
    const response = await fetch(`api/page/${question}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body,
      signal: thisTry.signal,
    });
    return { status: response.status, text: await response.text() };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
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

/** What to say of a slow answer, if anything, and after how many ms. */
function whenSlow(thinks, quiet) {
  if (python && !answered) return [!quiet && "Getting ready. Your taps are kept.", SLOW];
  if (!thinks) return [!quiet && "Working on it…", SLOW];
  const warmingUp = "The first time, the computer needs about ten seconds to warm up.";
  return [!python && warmingUp, SLOW_THINKING];
}

/**
 * Asks until there is an answer. It gives null once the `signal` is aborted.
 * Whoever asks with `quiet`, or for an answer that `thinks`, shows the player that it is coming.
 */
export async function ask(question, details, { signal, quiet = false, thinks = false } = {}) {
  const body = JSON.stringify({ ...details, bag: bag.counted?.bean_set });
  const topic = Symbol();
  const [slow, delay] = whenSlow(thinks, quiet);
  const timer = setTimeout(() => slow && !signal?.aborted && notice.say(topic, slow), delay);
  let faults = 0;
  try {
    for (let tries = 0; !signal?.aborted; tries++) {
      let trouble = "The server does not answer. Your taps are kept, and the page keeps trying.";
      try {
        const patience = (thinks ? THINKING_PATIENCE : PATIENCE) * 2 ** Math.min(tries, 5);
        const { status, text } = await (python?.send ?? post)(question, body, signal, patience);
        signal?.throwIfAborted();
        if (status === 500 && ++faults === TRIES_AFTER_A_FAULT) {
          throw new Fault("Something went wrong, so that was not done. The game is as it was.");
        }
        // Any other status is from something else that has the server's address.
        if (status === 200 || status === 400) {
          const answer = JSON.parse(text);
          answered = true;
          if (status === 400) throw new Refusal(answer.error ?? "The server did not understand.");
          return answer;
        }
      } catch (error) {
        if (signal?.aborted) break;
        if (error instanceof Refusal) throw error;
        if (python) trouble = error.message;
      }
      clearTimeout(timer);
      if (tries) notice.warn(topic, trouble);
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
  #newest = null;

  forget() {
    this.#newest?.abort();
  }

  async ask(question, details, show, refuse, thinks = false) {
    this.forget();
    const { signal } = (this.#newest = new AbortController());
    try {
      const answer = await ask(question, details, { signal, thinks });
      if (answer) show(answer);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refuse(error.message);
    }
  }
}

/** A file, as a question carries it. */
export async function inHex(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  // A string for each byte of a photo would fill a phone's memory.
  const digits = new TextEncoder().encode("0123456789abcdef");
  const hex = new Uint8Array(2 * bytes.length);
  bytes.forEach((byte, i) => {
    hex[2 * i] = digits[byte >> 4];
    hex[2 * i + 1] = digits[byte & 15];
  });
  return new TextDecoder().decode(hex);
}
