// The owner's bag, which goes with every question.
import { setup } from "./setup.js";
import { read, whenWritten, write } from "./storage.js";

const NO_BAG = {
  counted: null, // Python's answer about it: its `bean_set`, the one `used` here, its file and its link
  draft: null, // a count that is under way
};

const isKind = ({ faces, count }) =>
  faces.length > 0 && faces.every((face) => /^[a-z]{1,2}$/.test(face)) && Number.isInteger(count);

/** Python checks the rest. */
export const isBeanSet = (set) => set.kinds.length > 0 && set.kinds.every(isKind);

const isSound = ({ counted, draft }) =>
  [...(counted ? [counted.bean_set, counted.used] : []), ...(draft ? [draft] : [])].every(
    isBeanSet,
  );

export let bag = read("bag", NO_BAG, isSound);

export const keepDraft = (draft) => write("bag", (bag = { ...bag, draft }));

export const keepBag = (counted, draft = null) => write("bag", (bag = { counted, draft }));

whenWritten("bag", () => (bag = read("bag", NO_BAG, isSound)));

/** The beans of a new game. One that has begun has its own, in its view. */
export const beansInUse = () => bag.counted?.used ?? setup.beans.bean_set;

/** The bean that shows a face. */
export function tileOf(face, { kinds } = beansInUse()) {
  const faces = kinds.find((kind) => kind.faces.includes(face))?.faces ?? [face];
  return { face, type: faces.length > 1 ? "yellow" : "white", faces };
}

/** As on the keypad: single beans from a to z, and then the doubles. */
export const inOrder = (faces) => faces.toSorted((a, b) => a.length - b.length || (a < b ? -1 : 1));
