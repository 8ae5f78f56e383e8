// The time until the robot calls, in a race. It runs only while the player can see the table.

export class RaceClock {
  #bar;
  #due;
  #move = null; // the game and the move that the robot is thinking of
  #whole = 0;
  #left = 0; // ms
  #since = null;
  #timer = null;

  constructor(bar, due) {
    this.#bar = bar;
    this.#due = due;
  }

  /** `seconds` is null if the robot sees no play. The same `move` keeps the time that is left. */
  set(move, seconds, running) {
    this.#stop();
    if (move !== this.#move) this.#left = this.#whole = 1000 * (seconds ?? 0);
    this.#move = move;
    const from = `scaleX(${this.#whole && this.#left / this.#whole})`;
    this.#bar.style.transform = from;
    if (!running || seconds === null) return;
    this.#since = performance.now();
    this.#timer = setTimeout(() => {
      this.#move = null; // If the robot's move is refused, the time begins again.
      this.#due();
    }, this.#left);
    this.#bar.animate({ transform: [from, "scaleX(0)"] }, { duration: this.#left, fill: "both" });
  }

  #stop() {
    clearTimeout(this.#timer);
    this.#bar.getAnimations().forEach((animation) => animation.cancel());
    if (this.#since !== null)
      this.#left = Math.max(0, this.#left - (performance.now() - this.#since));
    this.#since = null;
  }
}
