// Each side's words above the pool, fitted to the room that the screen has.
import { bean, beanName, laidWord } from "./beans.js";
import { button, counted, el, fill, isShown } from "./dom.js";

// The layouts to try, until one fits. Sizes are in px. Where it is `tight`, sides share their rows.
const FITS = [
  { pool: 54, word: 34 },
  { pool: 48, word: 28 },
  { pool: 44, word: 26 },
  { pool: 44, word: 23 },
  { pool: 44, word: 23, tight: true },
  { pool: 42, word: 21, tight: true },
  { pool: 38, word: 19, tight: true },
  { pool: 38, word: 17, tight: true },
  { pool: 34, word: 17, tight: true },
  { pool: 30, word: 17, tight: true },
  { pool: 30, word: 15, tight: true },
  { pool: 27, word: 15, tight: true },
];
const SMALL_WORD = 21;
const SMALL_POOL_BEAN = 34;

/** A small pool keeps large beans, unless nothing else fits. Only a spill has the smallest. */
const smallestPoolBean = (beans) => (beans <= 16 ? 44 : beans <= 36 ? 38 : 27);

export class Board {
  #node;
  #taps;
  #sides = el("div", { class: "sides" });
  #title = el("h2");
  #faceDown;
  #pool = el("div", {
    class: "pool",
    role: "group",
    "aria-label": "The pool",
    "data-repeats": true,
  });
  #drawnSides = null;

  /** `taps` has what to do for a `bean`, a `word`, and perhaps a `side` and the `faceDown` count. */
  constructor(node, taps) {
    this.#node = node;
    this.#taps = taps;
    this.#faceDown = taps.faceDown ? button("", taps.faceDown, { class: "link" }) : el("span");
    this.#faceDown.classList.add("face-down");
    fill(
      node,
      this.#sides,
      el("div", { class: "pool-head" }, this.#title, this.#faceDown),
      this.#pool,
    );
    new ResizeObserver(() => this.#fit()).observe(node);
  }

  draw(view, { pool = view.pool, title = "Pool", faceDown = view.face_down } = {}) {
    const sides = JSON.stringify([view.sides, view.winners]);
    const sidesChanged = sides !== this.#drawnSides;
    const before =
      this.#drawnSides && new Set([...this.#words()].map(({ dataset }) => dataset.key));
    if (sidesChanged)
      fill(
        this.#sides,
        view.sides.map((side, i) => this.#side(side, i, view)),
      );
    this.#drawnSides = sides;
    this.#title.textContent = `${title} · ${pool.length}`;
    const last = faceDown === 0 && !view.ending;
    this.#faceDown.textContent = last ? "Next play ends the game" : `${faceDown} face down`;
    this.#faceDown.classList.toggle("last", last);
    this.#faceDown.hidden = faceDown === null;
    if (this.#drawPool(pool) || sidesChanged) this.#fit();
    if (before && sidesChanged) {
      const word = [...this.#words()].find(({ dataset }) => !before.has(dataset.key));
      word?.classList.add("new");
      if (word) this.#bringIntoView(word);
    }
  }

  /** Another game's words were not just played. */
  startAfresh() {
    this.#drawnSides = null;
    this.#sides.scrollTop = 0;
  }

  /** Only the sides scroll. With large text, `scrollIntoView` would move the keys too. */
  #bringIntoView(word) {
    const [box, room] = [word, this.#sides].map((node) => node.getBoundingClientRect());
    this.#sides.scrollTop += Math.min(box.top - room.top, Math.max(0, box.bottom - room.bottom));
  }

  #words() {
    return this.#sides.querySelectorAll(".word");
  }

  #side({ name, score, blanks, words }, side, view) {
    const head = [
      el("span", { class: "name" }, name),
      el("b", { class: "score" }, String(score)),
      el("span", { class: blanks ? "blanks" : "blanks none" }, counted(blanks, "blank")),
    ];
    const label = `${name}: ${counted(score, "bean")}, ${counted(blanks, "blank")}`;
    const word = (laid) =>
      button(laidWord(laid), () => this.#taps.word(laid, side), {
        class: "word",
        "data-laid": laid.laid,
        "data-key": `${side} ${laid.laid}`,
      });
    return el(
      "div",
      {
        class: `side ${view.winners.includes(side) ? "winner" : ""}`,
        role: "group",
        "aria-label": name,
      },
      this.#taps.side
        ? button(head, () => this.#taps.side(side), { class: "who", title: label })
        : el("div", { class: "who" }, head),
      el("div", { class: "words" }, words.map(word)),
    );
  }

  /** A bean that is tapped away leaves its gap, so that the others stay under the finger. */
  #drawPool(tiles) {
    const shown = [...this.#pool.querySelectorAll(".bean:not(.gone)")].map((b) => b.dataset.face);
    if (shown.join() === tiles.map(({ face }) => face).join()) return false;
    const draw = (tile) => {
      const { verb, removes, act } = this.#taps.bean;
      const onclick = () => {
        if (node.classList.contains("gone")) return;
        if (removes) {
          node.classList.add("gone");
          node.setAttribute("aria-disabled", "true");
        }
        act(tile.face);
      };
      const label = `${verb} ${beanName(tile)}`;
      const node = bean(tile, "button", { "data-face": tile.face, "aria-label": label, onclick });
      if (shown.includes(tile.face)) shown.splice(shown.indexOf(tile.face), 1);
      else if (isShown(this.#pool)) node.classList.add("new");
      return node;
    };
    fill(this.#pool, tiles.map(draw));
    return true;
  }

  #fit() {
    const smallest = smallestPoolBean(this.#pool.children.length);
    // Whoever has large text would rather scroll than read small beans.
    const textSize = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const legible = FITS.filter(({ word }) => word >= Math.min(textSize - 1, SMALL_WORD));
    const atLeast = (fit, pool) => ({ ...fit, pool: Math.max(fit.pool, pool) });
    const roomy = legible.map((fit) => atLeast(fit, smallest));
    const last = atLeast(legible.at(-1), Math.min(smallest, SMALL_POOL_BEAN));
    this.#node.classList.remove("scrolls");
    const fits = [...roomy, last].some((fit) => this.#fits(fit));
    this.#node.classList.toggle("scrolls", !fits);
  }

  #fits({ pool, word, tight = false }) {
    this.#node.classList.toggle("tight", tight);
    this.#node.style.setProperty("--pool-bean", `${pool}px`);
    this.#node.style.setProperty("--word-bean", `${word}px`);
    const overflows = (node) => node.scrollHeight > node.clientHeight + 1;
    // A word on two lines reads as two words, so only the longest may break.
    const broken =
      word > SMALL_WORD && [...this.#words()].some((each) => each.offsetHeight > 2 * word);
    return !broken && !overflows(this.#sides) && !overflows(this.#pool);
  }
}
