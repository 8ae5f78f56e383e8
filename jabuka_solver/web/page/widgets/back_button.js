// While a sheet is open it has an entry in the browser's history, so that Back closes it.
// An entry cannot be removed. One whose sheet is gone is stepped over, in either direction.

const MARK = "sheet";
const STEP_TIME = 400; // ms. A step through the history that leads nowhere has no event.

const hashOf = (address) => new URL(address).hash;

/** The window's "sheet" event tells when `isOpen` may have changed. */
export function closeOnBack(isOpen, dismiss) {
  let onEntry = history.state === MARK;
  let leaving = false; // `history.back` takes a while, and no entry may be added meanwhile.
  let address = location.href;
  let below = address; // the address of the entry that the sheet's was added to
  let overtaker = null; // an address that was set while leaving, which that step would undo
  let timer;

  function keepInStep() {
    if (leaving || overtaker) return;
    onEntry &&= location.hash === hashOf(address);
    address = location.href;
    if (isOpen() && !onEntry) {
      history.pushState(MARK, "");
      [onEntry, below] = [true, address];
    } else if (!isOpen() && onEntry) {
      history.replaceState(MARK, ""); // Whoever replaces the address also wipes the mark.
      leaving = true;
      history.back();
    }
  }

  /** Only the newest arrival decides the next step, so that no two steps cross. */
  function next(act, delay = 0) {
    clearTimeout(timer);
    timer = setTimeout(act, delay);
  }

  function goOnForward() {
    history.forward();
    next(keepInStep, STEP_TIME);
  }

  function returnToOvertaker() {
    const meant = overtaker;
    overtaker = null;
    if (hashOf(meant) !== location.hash) location.assign(meant);
    keepInStep();
  }

  function arrive() {
    const [wasOnEntry, wasLeaving, from] = [onEntry, leaving, address];
    [onEntry, leaving] = [history.state === MARK, false];
    const sameView = location.hash === hashOf(from);
    const left = wasOnEntry && !onEntry;
    // An address that was replaced while the sheet was open stays so.
    if (left && location.href === below) history.replaceState(history.state, "", from);
    address = location.href;
    if (overtaker) {
      next(returnToOvertaker);
    } else if (wasLeaving && !sameView) {
      overtaker = address;
      next(returnToOvertaker, STEP_TIME);
    } else {
      next(onEntry && !wasOnEntry && sameView && !isOpen() ? goOnForward : keepInStep);
      if (left && !wasLeaving && isOpen()) dismiss();
    }
  }

  // Whatever closes a sheet may go on to open another, or to change the view.
  addEventListener("sheet", () => (isOpen() ? queueMicrotask(keepInStep) : setTimeout(keepInStep)));
  addEventListener("popstate", arrive);
  // Whoever replaces the address says so, since a step back that is under way would undo that.
  addEventListener("address", () => (address = location.href));
  keepInStep(); // A reload closes the sheet, and leaves its entry.
}
