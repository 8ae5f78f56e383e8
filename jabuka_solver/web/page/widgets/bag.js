// The owner's bag: what is in use, saving, sharing and resetting it, and the table's offers of a count.
import { ask, Fault, inHex, Refusal } from "../state/ask.js";
import { bag, beansInUse, keepBag } from "../state/bag.js";
import { tableGame, useBag } from "../state/held_game.js";
import { notice } from "../state/notice.js";
import { setup } from "../state/setup.js";
import { openCount, totalOf } from "./bag_count.js";
import { button, counted, el, problem } from "./dom.js";
import { download, pickFile } from "./files.js";
import { addressField } from "./sharing.js";
import { confirmFirst, openSheet } from "./sheet.js";

const MOST_BYTES = 100_000; // The chosen file may be a film.

const inWords = (changes) => `${new Intl.ListFormat("en").format(changes)}.`;

const countBag = (from) => openCount(() => openBag({ justCounted: true }), from);

/** Counts from elsewhere are shown, and used only once the owner agrees. */
async function offer(details, about) {
  try {
    const beside = bag.counted?.bean_set;
    const { bean_set: given, changes } = await ask("bag", { ...(await details), beside });
    const has = changes.length ? `It has ${inWords(changes)}` : "It has the counts in use.";
    countBag({ given, about: `${about} ${has}` });
  } catch (error) {
    const reason = error instanceof Refusal ? error.message : "That file cannot be read.";
    openSheet("The bag was not opened", [problem(reason), el("p", {}, "Your bag is as it was.")]);
  }
}

async function asQuestion(file) {
  if (file.size > MOST_BYTES) throw new Refusal("That file is too large to be a bag.");
  return { hex: await inHex(file) };
}

const openFile = () =>
  pickFile((file) => offer(asQuestion(file), "This bag is from the file."), null);

function share() {
  const about = "This address offers your counts to whoever opens it.";
  openSheet("Share your bag", [el("p", {}, about), addressField([["bag", bag.counted.link]])]);
}

function reset() {
  const act = () => {
    useBag(null);
    openBag();
  };
  const text = "Your counts are thrown away. To keep them, save the bag as a file first.";
  confirmFirst("Reset the bag?", text, "Reset it", "Keep my bag", act, { final: true });
}

function standing() {
  const set = bag.counted?.bean_set ?? beansInUse();
  const size = `${counted(totalOf(set), "lettered bean")} and ${counted(set.blanks, "blank")}`;
  if (bag.counted) {
    const { changes, caveat, unused } = bag.counted;
    if (unused) return problem(caveat);
    return [
      el("p", {}, `You counted ${size}. Tips, practice games and puzzles on this device use them.`),
      caveat && problem(caveat),
      changes.length > 0 && el("p", { class: "small" }, `Your bag has ${inWords(changes)}`),
    ];
  }
  const text = set.estimated
    ? "Nobody has published how many of each bean there are, so we estimated it. Count yours once, and tips, practice games and puzzles will fit it."
    : `This page came with counts for ${size}. If your bag differs, count it.`;
  return el("p", {}, text);
}

export function openBag({ justCounted = false } = {}) {
  const label = bag.draft ? "Go on counting" : bag.counted ? "Change the count" : "Count my bag";
  openSheet(justCounted ? "Your bag is in use" : "Your bag", [
    standing(),
    !justCounted && tableGame.view.bag_on_offer && bagOffer(tableGame.view),
    button(label, () => countBag(), { class: bag.counted ? "wide" : "main wide" }),
    el(
      "div",
      { class: "choices" },
      bag.counted && button("Save it as a file", () => download("bag", bag.counted.toml, "toml")),
      bag.counted && button("Share a link", share),
      button("Open a bag", openFile),
      bag.counted && button("Reset", reset),
    ),
  ]);
}

/** The count begins from the table's beans, if it has shown them all. */
export function countForTheTable() {
  const { bag_on_offer: shown, beyond_the_bag: beyond } = tableGame.view;
  if (!shown) return countBag({ about: `${beyond} Count the whole bag, and correct each number.` });
  const about = `The game had ${inWords(shown.changes)} Correct any bean that was entered wrongly.`;
  countBag({ given: shown.bean_set, about, ofTheTable: true });
}

/** What a real table has shown of the bag, if that differs from the counts in use. */
export function bagOffer({ bag_on_offer: shown, beyond_the_bag: beyond, ending }) {
  if (shown) {
    const text = "This game had other bean counts.";
    const look = button("Make it my bag", countForTheTable);
    return el("div", { class: "bag-offer" }, el("p", {}, text), look);
  }
  const count = button("Count my bag", countForTheTable);
  return beyond && !ending && el("div", { class: "bag-offer" }, el("p", {}, beyond), count);
}

/** The page may have been started again, or built again, with other beans. */
export async function startBag(link) {
  if (link) offer({ link }, "Someone has shared this bag.");
  const before = bag.counted;
  if (!before) return;
  try {
    const now = await ask("bag", { bean_set: before.bean_set }, { quiet: true });
    if (bag.counted === before) keepBag(now, bag.draft);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error instanceof Fault || bag.counted !== before) return;
    const caveat = `Your bag is not in use. ${error.message}`;
    if (before.caveat !== caveat) notice.tell(caveat);
    keepBag({ ...before, used: setup.beans.bean_set, caveat, unused: true }, bag.draft);
  }
}
