// The progress that the browser keeps, as the text of the terminal's file. Only Python reads it.
//
// It is in IndexedDB, whose transactions hold across tabs. A change is stored before it is sent,
// and leaves only with the text that has it. Making a change twice does no harm.
import { ask, Refusal } from "./ask.js";
import { notice } from "./notice.js";
import { keyOf } from "./storage.js";

const NAME = keyOf("progress");
const STORES = ["texts", "changes"];
const CURRENT = "current";

function channel() {
  try {
    return new BroadcastChannel(NAME);
  } catch {
    return null; // Firefox has none while cookies are blocked, and then no progress is kept either.
  }
}

const teller = channel();
const listener = channel(); // A channel does not hear itself.
const made = new Map(); // how things stood after each change, by its key
let turn = Promise.resolve();

const DAYS_TOLD = 400; // Python takes any earlier day to have 24 hours.

export const today = (now = new Date()) => now.toLocaleDateString("sv"); // as 2031-12-31

/** Cards fall due by the player's own days, and only the browser knows when those began. */
function clock() {
  const now = new Date();
  const midnight = (_, ago) => new Date(now.getFullYear(), now.getMonth(), now.getDate() - ago);
  const midnights = Array.from({ length: DAYS_TOLD }, midnight).filter((at) => at >= 0);
  return { now: now.toISOString(), today: today(now), midnights };
}

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function opened() {
  const request = indexedDB.open(NAME, 1);
  request.onupgradeneeded = () =>
    STORES.forEach((name) => request.result.createObjectStore(name, { autoIncrement: true }));
  return result(request);
}

/** All of `act` is stored, or none of it. */
async function transact(act) {
  let database = null;
  try {
    database = await opened();
    const transaction = database.transaction(STORES, "readwrite", { durability: "strict" });
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const stores = STORES.map((name) => transaction.objectStore(name));
    return (await Promise.all([act(...stores), ended]))[0];
  } catch (cause) {
    const cure = "Free some space, or let this page store data.";
    throw new Refusal(`This browser will not keep your progress. ${cure}`, { cause });
  } finally {
    database?.close();
  }
}

const read = () =>
  transact((texts, changes) =>
    Promise.all([texts.get(CURRENT), changes.getAllKeys(), changes.getAll()].map(result)),
  );

/** It stores nothing, and gives false, if another tab has written since `old` was read. */
const replace = (old, text, keys) =>
  transact(async (texts, changes) => {
    if ((await result(texts.get(CURRENT))) !== old) return false;
    if (text !== null) texts.put(text, CURRENT);
    keys.forEach((key) => changes.delete(key));
    return true;
  });

async function catchUp(details) {
  for (;;) {
    const [progress, keys, changes] = await read();
    const answer = await ask("progress", { progress, changes, ...clock(), ...details });
    if (answer.unreadable) return answer;
    if (!(await replace(progress, answer.progress, keys))) continue;
    const stands = { ...answer, progress: null };
    keys.forEach((key, i) => made.set(key, { ...stands, outcome: answer.outcomes[i] }));
    if (answer.progress !== null) teller?.postMessage("written");
    if (answer.refused) notice.tell(answer.refused);
    return answer;
  }
}

function inTurn(act) {
  const mine = turn.then(act);
  turn = mine.catch(() => {});
  return mine;
}

/** How things stand, once every stored change is made. A `file`, in hex, is merged in too. */
export const standing = (details = {}) => inTurn(() => catchUp(details));

/** It asks nothing if none waits, so the progress can be saved while the server is away. */
export async function makeWaitingChanges() {
  const [, keys] = await read();
  if (keys.length) await standing();
}

/** Stores a change, and gives the key by which to `finish` it. */
export const begin = (change) => transact((_, changes) => result(changes.add(change)));

/** How things stand after a change, with its own `outcome` unless another tab made it. */
export const finish = (key) =>
  inTurn(async () => {
    // One question makes all the changes that wait, so the others need none.
    const stands = made.has(key) ? null : await catchUp({});
    return made.get(key) ?? stands;
  });

/**
 * A review's `cards`, and the skill that its `game` showed. It gives how many are `new`, and how
 * many are `held` in all. If it fails, it gives neither, and the player is told.
 */
export async function addMisses(cards, game = null) {
  if (!cards.length && !game) return {};
  try {
    const { outcome, unreadable } = await finish(
      await begin({ cards, game, at: new Date().toISOString() }),
    );
    if (unreadable) notice.tell(unreadable);
    return outcome ?? {};
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notice.tell(error.message);
    return {};
  }
}

/** The text as it is stored, even if it is damaged. */
export const storedText = async () => (await read())[0];

/** The old text stays in the browser, under another key. */
export const setAside = () =>
  transact(async (texts) => {
    texts.put(await result(texts.get(CURRENT)), `set aside ${new Date().toISOString()}`);
    texts.delete(CURRENT);
  });

/** Calls back when any tab has changed the progress. */
export function whenChanged(changed) {
  listener?.addEventListener("message", changed);
}
