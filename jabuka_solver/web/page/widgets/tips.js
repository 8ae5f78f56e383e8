// The advice for one side: hidden, in gentle steps, or the best plays.
// A gentle clue also stands in a line above the keys, so that it is in view while its word is typed.
import { Asker } from "../state/ask.js";
import { recallClue, rememberClue } from "../state/held_clue.js";
import { choose, settings } from "../state/settings.js";
import { playCard } from "./beans.js";
import { button, checkbox, el, fill, iconButton, isShown, problem } from "./dom.js";
import { openMorePlays } from "./more_plays.js";
import { closing, openSheet } from "./sheet.js";
import { openWord } from "./word_sheet.js";

/** Its events are "clueless" when the play of a gentle clue is gone, and "clue" at a tap for another. */
export class Tips extends EventTarget {
  #node;
  #play;
  #practice;
  #foot;
  #asker = new Asker();
  #list = el("div", { class: "list", tabindex: 0, role: "group", "aria-label": "The plays" });
  #line = el("div", { class: "clue", role: "group", "aria-label": "The clue", hidden: true });
  #gentle = checkbox("Gentle", false, (on) => choose({ tips: on ? "gentle" : "best" }));
  #think = button("Think", () => this.#ask(true));
  #more = button("More", () => openMorePlays(this.#asked, this.#play));
  #asked = null;
  #shown = null;
  #wanted = false;
  #clue;

  /**
   * `play` gets the moves of a tip that is tapped, and `title` stands first in the top row.
   * `foot` gives anything that is to stand below the plays.
   */
  constructor(node, play, title, { practice = false, foot = () => null } = {}) {
    super();
    this.#node = node;
    this.#play = play;
    this.#practice = practice;
    this.#foot = foot;
    this.#clue = recallClue(node.id);
    const controls = [title, this.#gentle, this.#think, this.#more];
    fill(node, el("div", { class: "controls" }, controls), this.#list);
    node.after(this.#line);
  }

  get hasClue() {
    return Boolean(this.#clue);
  }

  dropClue() {
    this.#keep(null);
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

  /** Shows something else in place of the tips. A clue is put away, and not dropped. */
  say(...parts) {
    this.wait();
    this.#busy(false);
    this.#more.disabled = this.#think.disabled = true;
    fill(this.#list, parts);
    this.#drawLine();
  }

  /** Unless tips are `wanted`, it only goes on with a clue, for as long as its play is there. */
  show(view, side, mode = settings.tips, wanted = isShown(this.#node)) {
    const { position, rules, bean_set, pool, sides } = view;
    this.#gentle.control.checked = mode === "gentle";
    this.#wanted = wanted;
    if (mode !== "gentle") this.dropClue();
    if (!wanted && !this.#clue) return this.say();
    const reach = mode === "gentle" ? "child" : settings.reach;
    const asked = { position, rules, bean_set, side, reach, their_reach: settings.their_reach };
    const key = JSON.stringify([asked, mode]);
    if (key === this.#shown) return;
    if (mode === "hidden") {
      this.say(chooser());
    } else if (!pool.length && sides.every(({ words }) => !words.length)) {
      this.dropClue();
      this.say(el("p", { class: "empty" }, "Flip some beans, and the tips come here."));
    } else {
      this.#asked = asked;
      this.#ask(false, mode);
    }
    this.#shown = key;
  }

  get #isBusy() {
    return this.#list.getAttribute("aria-busy") === "true";
  }

  #busy(busy) {
    for (const node of [this.#list, this.#line]) node.setAttribute("aria-busy", String(busy));
    if (busy) this.#more.disabled = this.#think.disabled = true;
  }

  #keep(clue) {
    if (clue !== this.#clue) rememberClue(this.#node.id, (this.#clue = clue));
  }

  #ask(think, mode = "best") {
    const gentle = mode === "gentle";
    this.#busy(true);
    // With the next flip final, the advice thinks without being asked.
    const { face_down: faceDown, sides } = this.#asked.position;
    const thinks = think || (!gentle && faceDown > 0 && faceDown <= 2 * sides.length);
    if (thinks) fill(this.#list, el("label", { class: "working" }, "Thinking…", el("progress")));
    if (gentle) fill(this.#list); // An answer must not stay in sight, even dimmed.
    if (!gentle) this.#drawLine();
    else if (!this.#clue || this.#line.hidden) this.#drawLine(el("p", {}, "Looking for a clue…"));
    const show = (advice) => {
      this.#busy(false);
      this.#more.disabled = this.#think.disabled = gentle;
      if (gentle) this.#goOnGently(advice);
      else {
        const foot = [this.#foot(), basis(this.#asked.bean_set)];
        fill(this.#list, headingOf(advice), advice.plays.map(this.#tip), foot);
      }
      this.#list.scrollTop = 0;
    };
    const fail = (error) => {
      const again = () => {
        this.#wanted = true;
        this.#ask(think, mode);
      };
      const retry = (look) => button("Try again", again, { class: look });
      this.dropClue(); // It may be what was refused.
      this.say(problem(error), retry("wide"));
      if (gentle) this.#drawLine(el("p", {}, "The clue did not come."), retry("main"));
    };
    const details = {
      ...this.#asked,
      think,
      gentle,
      keep: this.#clue?.play,
      practice: this.#practice,
    };
    this.#asker.ask("tips", details, show, fail, thinks);
  }

  #tip = (card) => {
    const about = iconButton("about", `About ${card.word}`, () => openWord(card));
    return el("div", { class: "tip" }, this.#playable(card), about);
  };

  #playable = (card) => playCard(card, () => !this.#isBusy && this.#play(card.moves));

  #goOnGently(advice) {
    if (advice.kept) return this.#showGently(advice, advice.plays, this.#clue?.step ?? 1);
    this.dropClue();
    if (!this.#wanted) {
      this.say();
      this.dispatchEvent(new Event("clueless"));
    } else if (advice.plays.length) {
      this.#showGently(advice, advice.plays, 1);
    } else {
      fill(this.#list, headingOf(advice));
      this.#drawLine(el("p", {}, advice.heading), otherHelp());
    }
  }

  /** It is about the first of the cards. Past its clues, the last step is the play itself. */
  #showGently(advice, [card, ...others], step) {
    this.#keep({ play: card.keep, step });
    const go = (cards, next) => () => {
      if (this.#isBusy) return;
      this.#showGently(advice, cards, next);
      [this.#list, this.#line].find(isShown)?.querySelector("button").focus();
      this.dispatchEvent(new Event("clue"));
    };
    const turn = others.length > 0 && go([...others, card], 1);
    const another = turn && button("Another word", turn);
    if (step > card.clues.length) {
      const plain = { ...card, why: null, tone: null };
      const choices = el("div", { class: "choices" }, another);
      fill(this.#list, headingOf(advice), this.#tip(plain), choices);
      return this.#drawLine(this.#playable({ ...plain, swing: undefined }), otherHelp(turn));
    }
    const label = step === card.clues.length ? "Show the answer" : "Tell me more";
    const more = () => button(label, go([card, ...others], step + 1), { class: "main" });
    const clues = card.clues.slice(0, step).map((clue) => el("p", {}, clue));
    const choices = el("div", { class: "choices" }, more(), another);
    const status = el("div", { role: "status" }, clues);
    fill(this.#list, headingOf(advice), el("div", { class: "clues" }, status, choices));
    const latest = [step === 1 && advice.heading, card.clues[step - 1]].filter(Boolean).join(" ");
    this.#drawLine(el("p", { role: "status" }, latest), more(), otherHelp(turn));
  }

  #drawLine(...parts) {
    fill(this.#line, parts);
    this.#line.hidden = !parts.length;
  }
}

const headingOf = ({ heading }) => heading && el("p", { class: "heading" }, heading);

/** What the clue's line has no room for */
const otherHelp = (turn) =>
  iconButton("menu", "Other help", () =>
    openSheet("Other help", [
      turn && button("Another word", closing(turn), { class: "main wide" }),
      button(
        "Show the tips, in place of clues",
        closing(() => choose({ tips: "best" })),
        { class: "wide" },
      ),
    ]),
  );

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

const basis = (beanSet) =>
  el(
    "p",
    { class: "small" },
    "Tap a play to put it on the table. Its number is what it adds to your lead.",
    beanSet?.estimated && " The tips rest on estimated bean counts.",
  );
