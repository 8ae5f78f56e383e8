// Sends the page's questions to Python, which runs in a worker so that no tap waits for it.

import { isIos } from "../state/device.js";
import "./offline.js"; // A script that fails to arrive is not fetched again, so this comes with the page.
import { PARTS } from "./version.js";

const TROUBLES = {
  download: "Part of the game could not be downloaded. Check the internet connection.",
  browser: "This browser is too old to run the game. Update it, or try another one.",
  stopped: "The game stopped working. If that goes on, close other tabs and reload this page.",
};

const waiting = new Map(); // by a question's number, how to settle its promise
// The worker cannot be interrupted, so it gets only one at a time of those that may be given up.
let turn = Promise.resolve();
let worker = null;
let asked = 0;

function start() {
  try {
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  } catch {
    return;
  }
  worker.onmessage = ({ data: { number, trouble, status, text } }) => {
    if (number === undefined) return stop(trouble);
    const { resolve, reject } = waiting.get(number);
    waiting.delete(number);
    if (trouble) reject(new Error(TROUBLES[trouble]));
    else resolve({ status, text });
  };
  // An error with no message is a script that did not arrive.
  worker.onerror = (event) => stop(event.message ? "stopped" : "download");
  worker.postMessage({ parts: PARTS, isIos });
}

function stop(trouble) {
  worker.onmessage = worker.onerror = null;
  worker.terminate();
  worker = null;
  for (const { reject } of waiting.values()) reject(new Error(TROUBLES[trouble]));
  waiting.clear();
}

function post(question, text, signal) {
  if (!worker) start();
  if (!worker) return Promise.reject(new Error(TROUBLES.browser));
  return new Promise((resolve, reject) => {
    const number = ++asked;
    waiting.set(number, { resolve, reject });
    worker.postMessage({ number, question, text });
    signal?.addEventListener("abort", () => worker?.postMessage({ number, givenUp: true }));
  });
}

// A promise of {status, text}, as the server would answer. After a failure it starts Python anew.
// Once its `signal` is aborted, a question never starts, or stops at its next pause with no status.
export function send(question, text, signal) {
  if (!signal) return post(question, text);
  const answer = turn.then(() => {
    signal.throwIfAborted();
    return post(question, text, signal);
  });
  turn = answer.catch(() => {});
  return answer;
}

start();
