// The advice for one side: hidden, in gentle steps, or the best plays.
import { Asker } from "../state/ask.js";
import { choose, settings } from "../state/settings.js";
import { setup } from "../state/setup.js";
import { playCard } from "./beans.js";
import { button, checkbox, el, fill, iconButton, isShown, problem } from "./dom.js";
import { openMorePlays } from "./more_plays.js";
import { openWord } from "./word_sheet.js";

export class Tips {
  #node;
  #play;
  #asker = new Asker();
  #list = el("div", { class: "list", tabindex: 0, role: "group", "aria-label": "The plays" });
  #gentle = checkbox("Gentle", false, (on) => choose({ tips: on ? "gentle" : "best" }));
  #think = button("Think", () => this.#ask(true));
  #more = button("More", () => openMorePlays(this.#asked, this.#play));
  #asked = null;
  #shown = null;

  /** `play` gets the moves of a tip that is tapped, and `title` stands first in the top row. */
  constructor(node, play, title) {
    this.#node = node;
    this.#play = play;
    const controls = [title, this.#gentle, this.#think, this.#more];
    fill(node, el("div", { class: "controls" }, controls), this.#list);
  }

  /** What is drawn is of an older table, and must not be played on this one. */
  wait() {
    this.#asker.forget();
    this.#shown = null;
    this.#busy(true);
  }

  /** Tips that have not come yet are given up. */
  leave() {
    if (this.#isBusy) this.say();
  }

  /** Shows something else in place of the tips. */
  say(...parts) {
    this.wait();
    this.#busy(false);
    this.#more.disabled = this.#think.disabled = true;
    fill(this.#list, parts);
  }

  show({ position, rules, pool, sides }, side, mode = settings.tips) {
    this.#gentle.control.checked = mode === "gentle";
    if (!isShown(this.#node)) return this.say();
    const reach = mode === "gentle" ? "child" : settings.reach;
    const asked = { position, rules, side, reach, their_reach: settings.their_reach };
    const key = JSON.stringify([asked, mode]);
    if (key === this.#shown) return;
    if (mode === "hidden") {
      this.say(chooser());
    } else if (!pool.length && sides.every(({ words }) => !words.length)) {
      this.say(el("p", { class: "empty" }, "Flip some beans, and the tips come here."));
    } else {
      if (mode === "gentle") this.say(); // An answer must not stay in sight, even dimmed.
      this.#asked = asked;
      this.#ask(false, mode);
    }
    this.#shown = key;
  }

  get #isBusy() {
    return this.#list.getAttribute("aria-busy") === "true";
  }

  #busy(busy) {
    this.#list.setAttribute("aria-busy", String(busy));
    if (busy) this.#more.disabled = this.#think.disabled = true;
  }

  #ask(think, mode = "best") {
    this.#busy(true);
    // With the next flip final, the advice thinks without being asked.
    const { face_down: faceDown, sides } = this.#asked.position;
    const thinks = think || (mode === "best" && faceDown > 0 && faceDown <= 2 * sides.length);
    if (thinks) fill(this.#list, el("label", { class: "working" }, "Thinking…", el("progress")));
    const show = (advice) => {
      this.#busy(false);
      this.#more.disabled = this.#think.disabled = mode === "gentle";
      const heading = advice.heading && el("p", { class: "heading" }, advice.heading);
      if (mode === "best") fill(this.#list, heading, advice.plays.map(this.#tip), basis());
      else if (advice.plays.length) this.#showGently(heading, advice.plays, 1);
      else fill(this.#list, heading);
      this.#list.scrollTop = 0;
    };
    const details = { ...this.#asked, think, gentle: mode === "gentle" };
    this.#asker.ask("tips", details, show, (error) => this.say(problem(error)), thinks);
  }

  #tip = (card) => {
    const play = () => !this.#isBusy && this.#play(card.moves);
    const about = iconButton("about", `About ${card.word}`, () => openWord(card));
    return el("div", { class: "tip" }, playCard(card, play), about);
  };

  /** It is about the first of the cards. Past its clues, the last step is the play itself. */
  #showGently(heading, [card, ...others], steps) {
    const go = (cards, step) => () => {
      this.#showGently(heading, cards, step);
      this.#list.querySelector("button").focus();
    };
    const another = others.length > 0 && button("Another word", go([...others, card], 1));
    if (steps > card.clues.length) {
      const plain = { ...card, why: null, tone: null };
      return fill(this.#list, heading, this.#tip(plain), el("div", { class: "choices" }, another));
    }
    const label = steps === card.clues.length ? "Show the answer" : "Tell me more";
    const more = button(label, go([card, ...others], steps + 1), { class: "main" });
    const clues = card.clues.slice(0, steps).map((clue) => el("p", {}, clue));
    const choices = el("div", { class: "choices" }, more, another);
    const status = el("div", { role: "status" }, clues);
    fill(this.#list, heading, el("div", { class: "clues" }, status, choices));
  }
}

const chooser = () =>
  el(
    "div",
    { class: "clues" },
    el("p", {}, "Would you like some help?"),
    el(
      "div",
      { class: "choices" },
      button("Give me a clue", () => choose({ tips: "gentle" })),
      button("Show the tips", () => choose({ tips: "best" }), { class: "main" }),
    ),
  );

const basis = () =>
  el(
    "p",
    { class: "small" },
    "Tap a play to put it on the table. Its number is what it adds to your lead.",
    setup.estimated && " The tips rest on estimated bean counts.",
  );
