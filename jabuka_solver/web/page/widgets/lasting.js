// Keeping games and progress from the browser's own tidying up. Safari deletes a site's data after
// seven days without a visit. An app on the home screen is spared, but on iOS it starts empty.
import { isEmpty } from "../state/backup.js";
import { isIos } from "../state/device.js";
import { practiceGame, tableGame } from "../state/held_game.js";
import { heldPuzzle } from "../state/held_puzzle.js";
import { notice } from "../state/notice.js";
import { setup } from "../state/setup.js";
import { hasFailed, read, write } from "../state/storage.js";
import { button, el } from "./dom.js";
import { openEverything, saveEverything } from "./files.js";
import { closing, openSheet } from "./sheet.js";

const RISK = isIos
  ? "After a week away, this browser may delete your games and progress."
  : "This browser may delete your games and progress.";

const isInstalled = navigator.standalone || matchMedia("(display-mode: standalone)").matches;
const canInstall = setup.site && isSecureContext && !isInstalled;

/** Firefox puts the question to the player. Plain HTTP has no way to ask. */
const askToKeep = async () => navigator.storage?.persist?.().catch(() => false);

function offer(text, label, act) {
  notice.offer(text, label, () => {
    notice.clear(text);
    act();
  });
}

const steps = (...texts) =>
  el(
    "ol",
    {},
    texts.map((text) => el("li", {}, text)),
  );

function advice() {
  if (!canInstall) return [el("p", {}, "Save everything now and then, and keep the file.")];
  if (!isIos) {
    const how = "Choose Install, or Add to Home Screen, in the browser's menu.";
    const otherwise = "If you cannot, or the app starts empty, save everything and open it there.";
    return [el("p", {}, `An installed app is safer. ${how}`), el("p", {}, otherwise)];
  }
  return [
    el("p", {}, "An app on the Home Screen keeps them. To move there:"),
    steps(
      "Tap Save everything, below.",
      "Tap the browser's Share button, and then Add to Home Screen.",
      "Open Jabuka from the Home Screen, and tap Bring them here. The file is in Downloads.",
    ),
  ];
}

async function openKeeping() {
  const isKept = isInstalled || (await navigator.storage?.persisted?.().catch(() => false));
  const copy = "One file can hold all your games and progress, as a copy or for another phone.";
  openSheet("Keep everything safe", [
    isKept ? el("p", {}, copy) : [el("p", {}, RISK), advice()],
    el(
      "div",
      { class: "choices" },
      // The sheet stays open, since its steps go on.
      button("Save everything", () => saveEverything(), { class: "main" }),
      button("Open everything", closing(openEverything)),
    ),
  ]);
}

export const keepingButton = () => button("Keep everything safe", openKeeping, { class: "wide" });

/** A browser is asked, and a player is told, only once. */
async function protect() {
  if (hasFailed || read("lasting", { asked: false }).asked) return;
  write("lasting", { asked: true });
  const isKept = (await askToKeep()) || isInstalled;
  // Without an app to install, only Safari's week is worth a word.
  if (!isKept && (canInstall || isIos)) offer(RISK, "Keep them", openKeeping);
}

/** It waits until there is something to lose, and then for a pause in the play. */
export async function keepLasting() {
  heldPuzzle.addEventListener("ended", protect);
  for (const held of [tableGame, practiceGame]) {
    held.addEventListener("change", () => held.view?.result && protect());
  }
  if (isInstalled) askToKeep(); // A browser that refused the page may not refuse the app.
  if (!(await isEmpty())) protect();
  else if (isInstalled)
    offer("Do you have games or progress in the browser?", "Bring them here", openBringing);
}

function openBringing() {
  openSheet("Bring your games and progress", [
    steps(
      "In the browser, open this page's menu. Tap Keep everything safe, and then Save everything.",
      "Come back here, and open that file. Its name begins with jabuka-everything.",
    ),
    button("Open the file", closing(openEverything), { class: "main wide" }),
  ]);
}
