// The one sheet that slides over the page, for a question or a form.
import { closeOnBack } from "./back_button.js";
import { $, button, el, fill, iconButton } from "./dom.js";

const FINGER = 24; // px

let dismissed = null;
let lastTap = null;

/** `ondismiss` is called if the player leaves it without choosing anything. */
export function openSheet(title, children, { ondismiss = null, tall = false } = {}) {
  const sheet = $("sheet");
  const heading = el("h2", { id: "sheet-title", tabindex: -1 }, title);
  const body = el("div", { class: "body" }, children);
  dismissed = ondismiss;
  // A phone's own keyboard would cover a field at the bottom.
  sheet.className = tall ? "tall" : body.querySelector("input:not([type]), textarea") ? "high" : "";
  fill(
    sheet,
    el("div", { class: "head" }, heading, iconButton("close", "Close", dismissSheet)),
    body,
  );
  if (!sheet.open) sheet.showModal();
  (body.querySelector("[autofocus]") ?? heading).focus();
  dispatchEvent(new Event("sheet"));
}

export function closeSheet() {
  dismissed = null;
  $("sheet").close();
  $("sheet").replaceChildren();
  dispatchEvent(new Event("sheet"));
}

function dismissSheet() {
  const tell = dismissed;
  closeSheet();
  tell?.();
}

export const sheetIsOpen = () => $("sheet").open;

/** Wraps what a button in a sheet does, so that the sheet closes first. */
export const closing =
  (act) =>
  (...details) => {
    closeSheet();
    act(...details);
  };

function fromLastTap(node) {
  if (!lastTap) return Infinity;
  const { left, right, top, bottom } = node.getBoundingClientRect();
  const { x, y } = lastTap;
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

/**
 * A finger may go on tapping, so where it is, the harmless choice lies, in a row or in a column.
 * That one stands out too if `act` is `final`, and cannot be taken back.
 * `ondecline` goes back to a sheet that the question took the place of.
 */
export function confirmFirst(title, text, yes, no, act, { final = false, ondecline = null } = {}) {
  const harmless = button(no, ondecline ?? closeSheet, { class: final ? "main" : null });
  const acting = button(yes, closing(act), final ? { "data-final": true } : { class: "main" });
  openSheet(title, [el("p", {}, text), el("div", { class: "choices" }, harmless, acting)]);
  if (fromLastTap(acting) < Math.min(FINGER, fromLastTap(harmless))) acting.after(harmless);
}

// A key press has no place.
document.addEventListener("click", ({ x, y, detail }) => (lastTap = detail ? { x, y } : null), {
  capture: true,
});
$("sheet").oncancel = dismissSheet;
$("sheet").addEventListener("click", ({ target }) => target === $("sheet") && dismissSheet());
closeOnBack(sheetIsOpen, dismissSheet);
