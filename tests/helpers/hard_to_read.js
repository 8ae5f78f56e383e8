// Lists what a reader would stumble on in the page as it is drawn. Scrolling down is fine.
() => {
  const SLACK = 2; // px
  const LONGEST_WORD = 14; // letters. A longer one may fit no line.
  const MOST_BEANS = 7; // likewise
  const SMALLEST_CONTROL = 15; // px
  const SCROLLS_SIDEWAYS = "#chain, .names, input";
  const UNREAD = "h1, option, svg, .was, .gone, .tight .blanks.none";

  const root = document.querySelector("dialog:modal") ?? document.body;
  const faults = new Set();
  const style = getComputedStyle;
  const named = (node) => node.ariaLabel || node.textContent.slice(0, 30) || node.id;
  const around = (node) => (node === root ? [root] : [node, ...around(node.parentElement)]);
  const scrolls = (overflow) => ["auto", "scroll"].includes(overflow);
  const shown = [root, ...root.querySelectorAll("*")].filter(
    (node) => node.checkVisibility() && !node.closest(UNREAD),
  );

  /** A line of text is taller than its letters. */
  const inked = ({ left, right, top, bottom, height }) => ({
    left,
    right,
    top: top + height / 5,
    bottom: bottom - height / 5,
  });

  function isCut(box, node) {
    let [across, down] = [true, true];
    for (const outer of around(node)) {
      const { overflowX, overflowY } = style(outer);
      const edge = outer.getBoundingClientRect();
      const holds = outer === root || outer.matches("button, a, .who, .card");
      across &&= !scrolls(overflowX);
      down &&= !scrolls(overflowY);
      const wide = box.left < edge.left - SLACK || box.right > edge.right + SLACK;
      const tall = box.top < edge.top - SLACK || box.bottom > edge.bottom + SLACK;
      if (across && wide && (holds || overflowX !== "visible")) return true;
      if (down && tall && (holds || overflowY !== "visible")) return true;
    }
    return false;
  }

  /** What is left of a box inside the parts that scroll. */
  function inView({ left, right, top, bottom }, node) {
    for (const outer of around(node).filter((each) => style(each).overflowY !== "visible")) {
      const edge = outer.getBoundingClientRect();
      [left, right] = [Math.max(left, edge.left), Math.min(right, edge.right)];
      [top, bottom] = [Math.max(top, edge.top), Math.min(bottom, edge.bottom)];
    }
    return { left, right, top, bottom };
  }

  const words = [];
  for (const node of shown) {
    const layer = around(node).find(
      (each) => each.id === "notice" || style(each).position === "sticky",
    );
    for (const text of [...node.childNodes].filter(({ nodeType }) => nodeType === Node.TEXT_NODE)) {
      for (const { 0: word, index } of text.data.matchAll(/[\p{L}\p{N}]+/gu)) {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        const boxes = [...range.getClientRects()].filter(({ width }) => width).map(inked);
        if (!boxes.length || word.length > LONGEST_WORD) continue;
        if (boxes.at(-1).top > boxes[0].top + SLACK) faults.add(`broken: ${word}`);
        // A tap on the news shows all of it.
        if (!node.closest(".news") && isCut(boxes[0], node)) faults.add(`cut: ${word}`);
        words.push({ name: word, node, layer, ...inView(boxes[0], node) });
      }
    }
    const beans = node.matches(".beans") && !node.matches(".loose") ? [...node.children] : [];
    const wraps = beans.at(-1)?.offsetTop > beans[0]?.offsetTop + SLACK;
    if (wraps && beans.length <= MOST_BEANS) faults.add(`broken: ${named(node)}`);
    const isWide = scrolls(style(node).overflowX) && node.scrollWidth > node.clientWidth + SLACK;
    if (isWide && !node.matches(SCROLLS_SIDEWAYS)) faults.add(`too wide: ${named(node)}`);
  }

  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
  for (const [i, a] of words.entries()) {
    for (const b of words.slice(0, i)) {
      if (a.layer === b.layer && overlap(a, b)) faults.add(`overlap: ${b.name}, ${a.name}`);
    }
  }

  const scrolled = shown.map((node) => [node, node.scrollLeft, node.scrollTop]);
  for (const control of shown.filter((node) => node.matches("button, a, input, select"))) {
    const isHit = (block) => {
      control.scrollIntoView({ block, inline: "center" });
      const { x, y, width, height } = control.getClientRects()[0];
      const hit = document.elementFromPoint(x + width / 2, y + height / 2);
      const isLarge = Math.min(width, height) >= SMALLEST_CONTROL;
      return isLarge && (control.contains(hit) || hit?.closest("#notice"));
    };
    if (!["center", "end"].some(isHit)) faults.add(`out of reach: ${named(control)}`);
  }
  for (const [node, left, top] of scrolled) node.scrollTo(left, top);

  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) faults.add("the page is too wide");
  return [...faults];
};
