// What the page's address can hold: a chain of takes, a move of a review, or a whole table.
import { tableGame } from "../state/held_game.js";
import { notice } from "../state/notice.js";
import { keepReviewed } from "../state/reviews.js";
import { choose, settings } from "../state/settings.js";
import { button, el } from "./dom.js";
import { openSheet } from "./sheet.js";

export const exploreAddress = (chain) => ["#explore", ...chain.map(encodeURIComponent)].join("/");

export const reviewAddress = (move) => (move ? `#review/${move}` : "#review");

/** `kind` is "table" or "practice". */
export function openReview(kind, game, side = 0, move = null) {
  keepReviewed({ kind, game, side, played_on: null });
  if (location.hash === reviewAddress(move)) dispatchEvent(new Event("hashchange"));
  else location.hash = reviewAddress(move);
}

/** An address has room for two sides: the one that the tips are for, and all the others. */
export function openShare() {
  const { sides, pool } = tableGame.view;
  const own = sides[settings.side] ?? sides[0];
  const others = sides.filter((side) => side !== own);
  const laid = (some) => some.flatMap(({ words }) => words.map((word) => word.laid)).join(" ");
  const query = new URLSearchParams({
    beans: [...pool.map(({ face }) => face), ..."?".repeat(own.blanks)].join(" "),
    theirs: laid(others),
    mine: laid([own]),
    their_blanks: Math.max(...others.map(({ blanks }) => blanks)),
  });
  const address = `${location.origin}${location.pathname}?${query}`;
  const shown = el("input", {
    value: address,
    readonly: true,
    "aria-label": "The address",
    onfocus: () => shown.select(),
  });
  const copy = async ({ target }) => {
    shown.select();
    // The clipboard is only for HTTPS, and the server speaks plain HTTP.
    const copied = await navigator.clipboard?.writeText(address).then(
      () => true,
      () => false,
    );
    target.textContent =
      copied || document.execCommand("copy") ? "Copied" : "Copy it from the field";
  };
  openSheet("Share the table", [
    el(
      "p",
      {},
      `This address opens the table as it is now, with ${own.name} against all the other words.`,
    ),
    shown,
    button("Copy", copy, { class: "main wide" }),
  ]);
}

tableGame.addEventListener("begun", ({ detail: { link, replaced } }) => {
  if (link && replaced) notice.tell("Your last game is in the menu, under Earlier games.");
});

// An address with a slip in it is put back, so that it can be corrected.
tableGame.addEventListener("refusal", ({ detail: { move } }) => {
  const link = move?.begin?.link;
  if (link) history.replaceState(null, "", `?${new URLSearchParams(link)}${location.hash}`);
});

/** Opens the table that the address holds, if any. The game that it replaces is kept. */
export function openSharedTable() {
  const address = new URLSearchParams(location.search);
  const read = (key) => address.getAll(key).join(" ");
  const link = { beans: read("beans"), theirs: read("theirs"), mine: read("mine") };
  const shared = Object.values(link).some(Boolean);
  if (read("gentle") && read("gentle") !== "0") choose({ tips: "gentle" });
  if (shared) {
    choose({ side: 0, tips: settings.tips === "hidden" ? "best" : settings.tips });
    const theirBlanks = parseInt(read("their_blanks"), 10);
    if (theirBlanks >= 0) link.their_blanks = theirBlanks;
    tableGame.begin({ link, rules: settings.rules });
  }
  // A reload must go on with the game, and not open the address again.
  if (location.search) history.replaceState(null, "", location.pathname + location.hash);
  return shared;
}
