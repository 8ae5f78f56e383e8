// The offer of the guided game, for whoever has never played here. It covers nothing.
import { Refusal } from "../state/ask.js";
import { earlierGames, isNamed, practiceGame, tableGame } from "../state/held_game.js";
import { storedText, whenChanged } from "../state/progress.js";
import { choose, settings } from "../state/settings.js";
import { setup } from "../state/setup.js";
import { button, el, iconButton } from "./dom.js";
import { closing } from "./sheet.js";

const cameByLink = Boolean(location.search); // The Table takes it out of the address.
const progress = storedText().catch((error) => {
  if (!(error instanceof Refusal)) throw error;
});

function hasPlayed() {
  return tableGame.begun || isNamed() || Boolean(practiceGame.game) || earlierGames().length > 0;
}

/** There is none on a page whose beans cannot play the guided game. */
export const guidedButton = (attributes = {}) =>
  setup.guided &&
  button(
    "Learn to play",
    closing(() => (location.hash = "#guided")),
    attributes,
  );

export function guidedOffer() {
  const node = el(
    "div",
    { class: "offer", role: "group", "aria-label": "New to Jabuka?" },
    el("b", {}, "New to Jabuka?"),
    guidedButton({ class: "main" }),
    iconButton("close", "No, thanks", () => choose({ guided: true })),
  );
  let hasProgress = false;
  const draw = () =>
    (node.hidden = !setup.guided || settings.guided || cameByLink || hasProgress || hasPlayed());
  for (const held of [tableGame, practiceGame]) held.addEventListener("change", draw);
  addEventListener("settings", draw);
  progress.then((text) => {
    hasProgress ||= Boolean(text);
    draw();
  });
  whenChanged(() => {
    hasProgress = true;
    draw();
  });
  draw();
  return node;
}
