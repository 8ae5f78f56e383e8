// A field with its own letter keys. A phone's keyboard would cover the table.
import { button, el, iconButton, letterField } from "./dom.js";

const ROWS = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];

export class WordField {
  constructor(id, label) {
    this.input = letterField({ id, "aria-label": label, placeholder: label, inputmode: "none" });
    // Whoever uses the Tab key has letter keys of their own.
    const key = (letter) => button(letter, () => this.add(letter), { tabindex: -1 });
    const erase = iconButton("erase", "Erase a letter", () => (this.word = this.word.slice(0, -1)));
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
    this.input.value = text;
  }

  add(letters) {
    this.dropOffer();
    this.input.value += letters;
  }

  /** A word that was refused comes back selected: erase mends it, and a letter replaces it. */
  offer(word) {
    if (this.word) return;
    this.word = word;
    this.input.select();
  }

  dropOffer() {
    const { selectionStart, selectionEnd, value } = this.input;
    if (selectionEnd - selectionStart === value.length) this.word = "";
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
