// The one sheet that slides over the page, for a question or a form.
import { closeOnBack } from "./back_button.js";
import { $, button, el, fill, iconButton } from "./dom.js";

let dismissed = null;

/** `ondismiss` is called if the player leaves it without choosing anything. */
export function openSheet(title, children, { ondismiss = null, tall = false } = {}) {
  const sheet = $("sheet");
  const heading = el("h2", { id: "sheet-title", tabindex: -1 }, title);
  const body = el("div", { class: "body" }, children);
  dismissed = ondismiss;
  // A phone's own keyboard would cover a field at the bottom.
  sheet.className = tall ? "tall" : body.querySelector("input:not([type])") ? "high" : "";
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

export function confirmFirst(title, text, yes, no, act) {
  const choices = [button(no, closeSheet), button(yes, closing(act), { class: "main" })];
  openSheet(title, [el("p", {}, text), el("div", { class: "choices" }, choices)]);
}

$("sheet").oncancel = dismissSheet;
$("sheet").addEventListener("click", ({ target }) => target === $("sheet") && dismissSheet());
closeOnBack(sheetIsOpen, dismissSheet);
