// How safe each way to lay a word is, and its steal tree, one level at a time.
import { $, api, beans, counted, el, fill, newestOnly } from "./shared.js";

const ask = newestOnly("explore-error");

function explore(trail) {
  const word = trail.at(-1).replace(/[()_]/g, ""); // The tree has no blanks.
  const questions = [api("stealable", { words: word, layouts: true }), api("graph", { word }), api("define", { word: word.replace(/[^a-z]/gi, "") })];
  ask(Promise.all(questions), ([ways, graph, { definition }]) => {
    const { root } = graph.graph;
    const before = trail.slice(0, -1);
    const go = (next) => () => { $("tree").focus({ preventScroll: true }); explore(next); };
    const nodes = new Map(graph.nodes.map((node) => [node.id, node]));
    fill("tree",
      before.length && el("div", { class: "row wrap", role: "group", "aria-label": "The chain so far" },
        before.flatMap((laid, i) => [el("button", { onclick: go(trail.slice(0, i + 1)) }, laid), "→"]), el("b", {}, root)),
      el("p", { class: "soft" }, ways.rows[0].vocab ? definition : "That word is not in the list."),
      el("h2", {}, "Ways to lay it · fewer takes is safer"),
      ways.rows.map((row) => el("button", { class: "choice", "aria-current": row.laid === root, onclick: go(row.laid === root ? trail : [row.laid]) },
        beans(row.tiles, row.word),
        el("span", { class: "soft" }, el("b", {}, counted(row.takes_0 + row.takes_1 + row.takes_2, "take")),
          ` within 2 beans · ${row.takes.toLocaleString("en")} in all`))),
      el("h2", {}, "What it can become next"),
      graph.edges.map((edge) => el("button", { class: "choice", "data-laid": edge.target, onclick: go([...before, root, edge.target]) },
        beans(nodes.get(edge.target).tiles, nodes.get(edge.target).word),
        el("span", { class: "soft" }, edge.how.split(" ").map((how) => (how === "add" ? `add ${edge.added}` : how)).join(" · ")))),
      !graph.total && el("p", {}, "Nothing. It is a dead end."),
      graph.total > graph.edges.length && el("p", { class: "soft" }, `The commonest ${graph.edges.length} of ${graph.total}.`));
  }, () => fill("tree"));
}

export function startExplore() {
  $("explore-form").onsubmit = (event) => {
    event.preventDefault();
    explore([$("explored").value]);
  };
}
