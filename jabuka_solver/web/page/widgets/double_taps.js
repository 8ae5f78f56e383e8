// The second tap of a double tap would land on whatever the first one brought under the finger.

const SOON = 450; // ms
const SIGN = 150; // ms
const NEAR = 24; // px

/** Keys and the like are marked `data-repeats`, and there every tap counts. */
export function ignoreDoubleTaps() {
  let last = null;
  const guard = (event) => {
    // A key press has no place, and a label hands its own tap on to its control.
    if (event.detail === 0 || last?.control === event.target) return;
    const { clientX: x, clientY: y, timeStamp: at, target } = event;
    if (last && at - last.at < SOON && Math.hypot(x - last.x, y - last.y) < NEAR) {
      event.preventDefault();
      event.stopPropagation();
      // Whoever meant both taps, as on Flip, sees that the button rests.
      const resting = last.button === target.closest("button") && last.button;
      if (resting) resting.animate({ opacity: [0.4, 0.4] }, Math.max(SIGN, last.at + SOON - at));
    } else if (target.closest("[data-repeats]")) {
      last = null;
    } else {
      last = {
        x,
        y,
        at,
        button: target.closest("button"),
        control: target.closest("label")?.control,
      };
    }
  };
  addEventListener("click", guard, { capture: true });
}
