// How far a review has come. It stands where the graph will be, and changes by itself.
import { counted, el, problem } from "./dom.js";

export class ReviewProgress {
  #text = el("span");
  #bar = el("progress");
  #node = el("label", { class: "working for-graph" }, this.#text, this.#bar);
  #review = null;

  constructor() {
    addEventListener("finding", () => this.#review && this.#update());
  }

  /** What stands in for a review that is not graded. */
  of(review) {
    this.#review = review;
    this.#update();
    return problem(review.error) || this.#node;
  }

  #update() {
    const { answer, findings } = this.#review;
    const moves = answer?.moves;
    const checked = `Checked ${findings.length} of ${counted(moves ?? 0, "move")}…`;
    this.#text.textContent = moves ? checked : "Looking at the game…";
    this.#bar.max = moves || 1;
    this.#bar.value = findings.length;
  }
}
