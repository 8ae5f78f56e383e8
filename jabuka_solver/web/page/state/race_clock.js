// The time until the robot calls, in a race. It runs only while the player can see the table.

export class RaceClock {
  #due;
  #move = null; // the game and the move that the robot is thinking of
  #whole = 0;
  #left = 0; // ms
  #since = null;
  #timer = null;

  constructor(due) {
    this.#due = due;
  }

  /** As of the last `set`: the time that is `left` in ms, and its `share` of the whole. */
  get reading() {
    const share = this.#whole && this.#left / this.#whole;
    return { left: this.#left, share, running: this.#since !== null };
  }

  /** `seconds` is null if the robot sees no play. The same `move` keeps the time that is left. */
  set(move, seconds, running) {
    this.#stop();
    if (move !== this.#move) this.#left = this.#whole = 1000 * (seconds ?? 0);
    this.#move = move;
    if (!running || seconds === null) return;
    this.#since = performance.now();
    this.#timer = setTimeout(() => {
      this.#move = null; // If the robot's move is refused, the time begins again.
      this.#due();
    }, this.#left);
  }

  #stop() {
    clearTimeout(this.#timer);
    if (this.#since !== null)
      this.#left = Math.max(0, this.#left - (performance.now() - this.#since));
    this.#since = null;
  }
}
