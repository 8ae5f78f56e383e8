// Progress as a file, which is the terminal's. Opening one adds to what the browser has.
import { Refusal } from "./ask.js";
import { button, counted, el, problem } from "./dom.js";
import { download, inHex, pickFile } from "./files.js";
import { setAside, standing, storedText } from "./progress.js";
import { setup } from "./setup.js";
import { closing, confirmFirst, openSheet } from "./sheet.js";

/** Wraps an action, so that a sheet with this title tells why it failed. */
const orElse =
  (title, act) =>
  async (...details) => {
    try {
      await act(...details);
    } catch (error) {
      const reason = error instanceof Refusal ? error.message : "The file cannot be used.";
      openSheet(title, [problem(reason), el("p", {}, "Your progress is as it was.")]);
    }
  };

const save = orElse("Nothing was saved", async () => {
  await standing();
  const text = await storedText();
  if (text === undefined) throw new Refusal("There is no progress yet. Try a puzzle first.");
  download("progress", text);
});

const open = orElse("The file was not opened", async (file) => {
  if (file.size > setup.puzzles.most_bytes) throw new Refusal("That file is too large.");
  const { unreadable, opened, cards, solved } = await standing({ hex: await inHex(file) });
  if (unreadable) throw new Refusal(unreadable);
  const now = `You now have ${counted(cards, "card")}, and have solved ${counted(solved, "puzzle")}.`;
  openSheet("The progress is added", el("p", {}, `It had ${counted(opened, "new card")}. ${now}`));
});

export const progressFiles = () =>
  el(
    "div",
    { class: "choices" },
    button("Save progress", closing(save)),
    button(
      "Open progress",
      closing(() => pickFile(open)),
    ),
  );

/** For progress that is damaged or full. */
export function startAgain(started) {
  const act = orElse("That was not done", async () => {
    download("progress", await storedText());
    await setAside();
    started();
  });
  const text = "The old progress is saved as a file first.";
  confirmFirst("Start the progress again?", text, "Start again", "Keep it", act);
}
