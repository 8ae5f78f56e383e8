// A second tap may come long after the first, when another button has taken the first one's place.
// No wait is long enough to tell it from a tap that is meant, so this goes by place alone.

const NEAR = 24; // px

const around = (x, y) => new DOMRect(x - NEAR, y - NEAR, 2 * NEAR, 2 * NEAR);
const holds = ({ left, right, top, bottom }, x, y) =>
  left <= x && x <= right && top <= y && y <= bottom;

/**
 * A button that is marked `data-final` does what cannot be taken back. Where it is tapped in the
 * place of the last tap's button, it only asks for another tap.
 */
export function guardFinalButtons() {
  let last = null;
  const forget = () => {
    last?.button?.removeAttribute("data-asking");
    last = null;
  };
  const guard = (event) => {
    const { clientX: x, clientY: y, target, detail } = event;
    const button = target.closest("button");
    const isNew = last && button !== last.button && holds(last.place, x, y);
    forget();
    if (detail === 0) return; // A key press has no place.
    last = { button, place: button?.getBoundingClientRect() ?? around(x, y) };
    if (isNew && button?.hasAttribute("data-final")) {
      event.stopPropagation();
      button.toggleAttribute("data-asking", true);
    }
  };
  document.addEventListener("click", guard, { capture: true });
  document.addEventListener("keydown", forget);
}
