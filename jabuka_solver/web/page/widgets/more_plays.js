// More of a side's plays than the tips have room for, and a search among them.
import { Asker } from "../state/ask.js";
import { setup } from "../state/setup.js";
import { playCards } from "./beans.js";
import { button, counted, el, fill, letterField, problem, select } from "./dom.js";
import { closing, openSheet } from "./sheet.js";

const AT_ONCE = 25;
const ORDERS = [
  ["tips", "Best first"],
  ["plays", "Biggest first"],
];
const ACTIONS = [
  ["", "All plays"],
  ["make", "Make"],
  ["take", "Take"],
  ["extend", "Extend"],
];

const asker = new Asker();

/** `asked` is the question that gave the tips. */
export function openMorePlays(asked, play) {
  const found = el("div", { id: "found" });
  const onchange = () => look(AT_ONCE);
  const search = letterField({
    type: "search",
    "aria-label": "Search",
    placeholder: "Search for a word, or some letters",
  });
  const order = select(ORDERS, "tips", onchange, { "aria-label": "Order" });
  const action = select(ACTIONS, "", onchange, { "aria-label": "Kind of play" });
  search.oninput = () => {
    if (search.value) order.value = "plays";
    order.disabled = Boolean(search.value);
    onchange();
  };

  function look(limit) {
    const show = ({ total, plays, more }) => {
      const within = `${plays.length ? "The best plays" : "There is no play"} within your reach.`;
      const showMore = () => look(Math.min(limit + AT_ONCE, setup.most_cards));
      fill(
        found,
        el(
          "p",
          { class: "small", role: "status" },
          total === undefined ? within : counted(total, "play"),
        ),
        playCards(plays, closing(play)),
        more &&
          (limit < setup.most_cards
            ? button("Show more", showMore, { class: "wide" })
            : el("p", { class: "small" }, "Search to find the others.")),
      );
    };
    const details = { ...asked, search: search.value, action: action.value || null, limit };
    asker.ask(order.value, details, show, (error) => fill(found, problem(error)));
  }

  const controls = el(
    "div",
    { class: "sticky" },
    search,
    el("div", { class: "choices" }, order, action),
  );
  openSheet("More plays", [controls, found], { tall: true });
  look(AT_ONCE);
}
