// Drawing beans, words and plays.
import { el } from "./dom.js";

export function beanName({ type, face }) {
  if (type === "blank") return `blank as ${face}`;
  return face.length > 1 ? `double ${face}` : face;
}

export function bean(tile, tag = "span", attributes = {}) {
  const double = tile.face.length > 1 && "double";
  const classes = ["bean", tile.type, double, tile.added && "added", tile.from && "turns"];
  return el(
    tag,
    { class: classes.filter(Boolean).join(" "), ...attributes },
    el("span", { class: "now" }, tile.face),
    tile.from && el("span", { class: "was" }, tile.from),
  );
}

export function laidWord({ word, tiles }) {
  const special = tiles.filter(({ type, face }) => type === "blank" || face.length > 1);
  const label = [word, ...special.map(beanName)].join(", ");
  const drawn = tiles.map((tile) => bean(tile));
  return el("span", { class: "beans", role: "img", "aria-label": label }, drawn);
}

/** A play, as Python's cards.py gives it. With `onclick` it is a button. */
export function playCard(card, onclick = null) {
  const move = card.moves?.at(-1) ?? {};
  return el(
    onclick ? "button" : "div",
    {
      type: onclick && "button",
      class: `play ${card.tone ?? ""}`,
      "data-laid": card.laid,
      "data-from": move.from,
      "data-owner": move.owner,
      onclick,
    },
    laidWord(card),
    card.swing !== undefined && el("b", { class: "swing" }, `+${card.swing}`),
    el("span", { class: "how" }, card.how, " ", card.why && el("span", { class: "why" }, card.why)),
  );
}

/** `choose` gets the moves of the play that is tapped. */
export const playCards = (plays, choose) =>
  el(
    "div",
    { class: "plays" },
    plays.map((card) => playCard(card, () => choose(card.moves))),
  );
