// A field with its own letter keys. A phone's keyboard would cover the table.
import { button, el, iconButton, letterField } from "./dom.js";

const ROWS = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];

export class WordField {
  #offered = null;

  constructor(id, label) {
    this.input = letterField({ id, "aria-label": label, placeholder: label, inputmode: "none" });
    // Whoever uses the Tab key has letter keys of their own.
    const key = (letter) => button(letter, () => this.add(letter), { tabindex: -1 });
    const erase = iconButton("erase", "Erase a letter", () => this.erase());
    erase.tabIndex = -1;
    const rows = ROWS.map((letters) => el("div", {}, [...letters].map(key)));
    rows.at(-1).append(erase);
    this.keys = el(
      "div",
      { class: "keys", role: "group", "aria-label": "Letters", "data-repeats": true },
      rows,
    );
    this.keys.onmousedown = (event) => event.preventDefault(); // The field keeps its caret.
  }

  get word() {
    return this.input.value.trim();
  }

  set word(text) {
    this.#offered = null;
    this.input.value = text;
  }

  /** They go in at the caret, or in place of the selection. */
  add(letters) {
    this.#replace(this.input.selectionStart, this.input.selectionEnd, letters);
  }

  erase() {
    const { selectionStart: start, selectionEnd: end } = this.input;
    const last = [...this.input.value.slice(0, end)].at(-1) ?? "";
    this.#replace(start === end || this.#isOffered() ? end - last.length : start, end, "");
  }

  #replace(start, end, text) {
    this.#offered = null;
    this.input.setRangeText(text, start, end, "end");
    // A browser follows the caret only for keys of its own.
    if (this.input.selectionEnd === this.input.value.length)
      this.input.scrollLeft = this.input.scrollWidth;
  }

  /** A word that was refused comes back selected: erase mends it, and a letter replaces it. */
  offer(word) {
    if (this.word) return;
    this.word = word;
    this.#offered = word;
    this.input.select();
  }

  #isOffered() {
    const { selectionStart, selectionEnd, value } = this.input;
    return value === this.#offered && selectionEnd - selectionStart === value.length;
  }

  dropOffer() {
    if (this.#isOffered()) this.word = "";
  }

  /** Gives the word and empties the field. With no word, it points at the field. */
  take() {
    const { word } = this;
    this.word = "";
    if (!word) {
      this.input.focus();
      this.input.animate({ borderColor: ["orange", "orange"], borderWidth: ["4px", "1px"] }, 600);
    }
    return word;
  }
}
