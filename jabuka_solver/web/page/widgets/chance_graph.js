// The win chance over a game, as a line through the side's moves.
import { counted } from "./dom.js";

const [WIDTH, HEIGHT] = [340, 104];
const [RIGHT, TOP] = [328, 11];
const [USUAL_LABEL, LARGEST_LABEL] = [10, 20]; // The three below the graph fill its width.
const NEAR = 14; // A tap this close to a bad move means that move.

function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat().filter(Boolean));
  return node;
}

/** The labels grow with the page's text, and do not shrink with the graph on a zoomed page. */
function labelSize() {
  const { clientWidth } = document.documentElement;
  const textScale = parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
  return Math.min(USUAL_LABEL * textScale * Math.max(1, WIDTH / clientWidth), LARGEST_LABEL);
}

/** `go` gets the step that is tapped. The `current` one, if any, has a line through it. */
export function chanceGraph({ steps, worst }, current, go) {
  const size = labelSize();
  const [left, bottom] = [6 + 3 * size, HEIGHT - 16 - size];
  const x = (step) => left + ((RIGHT - left) * steps.indexOf(step)) / Math.max(1, steps.length - 1);
  const y = (chance) => bottom - (bottom - TOP) * chance;
  const graded = steps.filter(({ moment }) => moment);
  const isWorst = (step) => worst.some((move) => step.first <= move && move <= step.last);
  // A one-sided game has many missed chances, and their dots would crowd the line.
  const bad = graded.filter((step) => step.moment.grade !== "good" || isWorst(step));
  const end = steps.at(-1);
  const ended = end.chance !== null;

  // A bad move is a drop, from the chance that the better move had.
  const points = graded.flatMap((step) =>
    [step.moment.better, step.moment.played].filter(Boolean).map((o) => [x(step), y(o.chance)]),
  );
  if (ended) points.push([x(end), y(end.chance)]);
  const under = points.length
    ? [[points[0][0], bottom], ...points, [points.at(-1)[0], bottom]]
    : [];

  const line = (kind, x1, y1, x2, y2) => svg("line", { class: kind, x1, y1, x2, y2 });
  const dot = (kind, step, chance, r) =>
    svg("circle", { class: kind, cx: x(step), cy: y(chance), r });
  const text = (words, x, y, anchor) => svg("text", { x, y, "text-anchor": anchor }, words);
  const level = (chance) => [
    line("level", left, y(chance), RIGHT, y(chance)),
    text(`${100 * chance}%`, left - 6, y(chance) + 0.4 * size, "end"),
  ];
  const drop = (step) => {
    const { better, played } = step.moment;
    const radius = isWorst(step) ? 5 : 3.5;
    // It hangs below its drop, since a small one is no taller than the dot.
    const mark = svg("circle", {
      class: "bad",
      cx: x(step),
      cy: y(played.chance) + radius,
      r: radius,
    });
    mark.dataset.move = step.first;
    return [line("drop", x(step), y(better.chance), x(step), y(played.chance)), mark];
  };

  const first = graded[0]?.moment;
  const label = [
    "A graph of the chance to win.",
    first && `It begins at ${(first.better ?? first.played).percent}.`,
    bad.length > 0 &&
      `There was a better move ${counted(bad.length, "time")}, at ${bad.map((step) => step.first).join(", ")}.`,
    end.text,
  ];
  const graph = svg(
    "svg",
    {
      class: "graph",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      "font-size": size,
      role: "img",
      "aria-label": label.filter(Boolean).join(" "),
      "data-repeats": "",
    },
    svg("polygon", { class: "under", points: under.join(" ") }),
    [0, 0.5, 1].flatMap(level),
    current && line("current", x(current), TOP - 8, x(current), bottom + 8),
    svg("polyline", { class: "chance", points: points.join(" ") }),
    graded.map((step) => dot("good", step, step.moment.played.chance, 2)),
    ended && dot("result", end, end.chance, 4),
    bad.flatMap(drop),
    text("Start", Math.min(left, WIDTH / 2 - 7 * size), HEIGHT - 5, "start"),
    text("Chance to win", WIDTH / 2, HEIGHT - 5, "middle"),
    text(end.title, RIGHT + 6, HEIGHT - 5, "end"),
  );
  graph.onclick = ({ clientX, clientY }) => {
    const at = new DOMPoint(clientX, clientY).matrixTransform(graph.getScreenCTM().inverse());
    const away = (step) => Math.abs(x(step) - at.x);
    const nearest = (some) => [...some].sort((a, b) => away(a) - away(b))[0];
    go(nearest(bad.filter((step) => away(step) < NEAR)) ?? nearest(steps));
  };
  return graph;
}
