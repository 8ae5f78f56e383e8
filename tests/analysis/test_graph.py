import copy
import csv
import functools
import gzip
import json
import random
import re
import shutil
import subprocess
from itertools import pairwise
from xml.etree import ElementTree

import brute
import networkx as nx
import pytest
from conftest import DATA, TOY
from PIL import Image, ImageColor

from jabuka_solver import LaidWord, Solver

TOY_LIST = ("--words", DATA / "toy.txt")


class Case:
    """A random list, and its whole graph by brute force."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.words = brute.random_words(self.rng, 45, longest=5)
        self.words += [word + "s" for word in self.words[:6]]
        self.add, self.bean_set = [1, 1, 2, 0][seed % 4], brute.SETS[seed % 2]
        self.rules = {"no_plurals": seed % 3 == 1, "ends_only": seed % 5 == 1}
        self.nodes = [
            brute.written(way) for w in set(self.words) for way in brute.ways(w, self.bean_set)
        ]
        self.nodes.sort()
        self.laid = {node: brute.Laid(node) for node in self.nodes}
        self.graph = nx.DiGraph()
        self.graph.add_nodes_from(self.nodes)
        for old in self.laid.values():
            for new in self.laid.values():
                if 0 <= len(new.faces) - len(old.faces) <= self.add and old.word != new.word:
                    self.try_edge(old, new)

    def try_edge(self, old, new):
        take, extend = (
            brute.can_lay(
                action, new.faces, old, new.faces, 0, self.bean_set, self.rules["ends_only"]
            )
            for action in ("take", "extend")
        )
        take &= not (self.rules["no_plurals"] and new.word in (old.word + "s", old.word + "es"))
        if take or extend:
            self.graph.add_edge(
                brute.written(old.faces), brute.written(new.faces), take=take, extend=extend
            )

    def solver(self, engine="numba"):
        return Solver(self.words, bean_set=self.bean_set.option, engine=engine, **self.rules)

    def options(self, folder):
        (folder / "words.txt").write_text("\n".join(self.words))
        rules = [f"--{rule.replace('_', '-')}" for rule, on in self.rules.items() if on]
        return [
            "--words",
            folder / "words.txt",
            "--set",
            self.bean_set.option,
            "--add",
            self.add,
            *rules,
        ]

    def some_nodes(self, count):
        return copy.copy(self.rng).sample(self.nodes, count)

    def takes(self):
        return nx.subgraph_view(self.graph, filter_edge=lambda a, b: self.graph[a][b]["take"])


case_of = functools.cache(Case)


def assert_the_judge_accepts(solver, chain):
    for old, new in pairwise(map(LaidWord.parse, chain)):
        assert solver.check(new, new.faces, take=old).legal


@pytest.mark.parametrize("seed", range(12))
def test_a_words_graph_equals_brute_force(seed, engine):
    case = case_of(seed)
    solver = case.solver(engine)
    for root in case.some_nodes(5):
        for reverse in (False, True):
            whole = case.graph.reverse() if reverse else case.graph
            depths = nx.single_source_shortest_path_length(whole, root, 2)
            graph = solver.graph(root, depth=2, add=case.add, reverse=reverse)
            assert dict(graph.nodes(data="depth")) == depths
            assert {(a, b, e["take"], e["extend"]) for a, b, e in graph.edges.data()} == {
                (a, b, e["take"], e["extend"])
                for a, b, e in case.graph.edges.data()
                if depths.get(b if reverse else a, 2) < 2
            }
            for old, new, edge in graph.edges.data():
                action = "take" if edge["take"] else "extend"
                verdict = solver.check(LaidWord.parse(new), edge["added"], **{action: old})
                assert len(verdict.added) == len(edge["added"].split()) and verdict.legal
                assert bool(verdict.twists) == ("twist" in edge["how"])


@pytest.mark.parametrize("seed", range(12))
def test_a_path_is_a_shortest_chain_of_legal_takes(seed, engine):
    case = case_of(seed)
    solver = case.solver(engine)
    for start in case.some_nodes(4):
        lengths = nx.single_source_shortest_path_length(case.takes(), start)
        for goal in case.words:
            reached = [n for laid, n in lengths.items() if case.laid[laid].word == goal]
            chain = solver.path(start, goal, add=case.add)
            assert (chain and len(chain) - 1) == min(reached, default=None)
            assert_the_judge_accepts(solver, chain or [])


@pytest.mark.parametrize("seed", range(12))
def test_every_edge_and_the_stats_equal_brute_force(seed, engine, jabuka, tmp_path):
    case = case_of(seed)
    options = [*case.options(tmp_path), "--engine", engine]
    assert jabuka("graph", "--edges", tmp_path / "e.csv.gz", *options).status == 0
    with gzip.open(tmp_path / "e.csv.gz", "rt") as file:
        edges = [(row["from"], row["to"]) for row in csv.DictReader(file)]
    assert sorted(edges) == sorted(case.graph.edges)

    stats = json.loads(jabuka("graph", "--stats", "--json", *options).out)
    assert stats["laid_words"] == len(case.nodes)
    beans = {
        node: frozenset(brute.kinds(laid.faces, case.bean_set).items())
        for node, laid in case.laid.items()
    }
    merged = nx.relabel_nodes(case.graph, beans)
    assert stats["families"] == len(merged)
    assert stats["edges"] == merged.number_of_edges() - nx.number_of_selfloops(merged)
    assert stats["components"] == nx.number_weakly_connected_components(merged)
    assert stats["dead_ends"] == len(set(merged) - {beans[old] for old, _ in case.takes().edges})
    if case.add:
        size = {node: len(laid.faces) for node, laid in case.laid.items()}
        one_bean = nx.DiGraph((a, b) for a, b in case.takes().edges if size[b] == size[a] + 1)
        assert len(stats["longest_chain"]) - 1 == nx.dag_longest_path_length(one_bean)
        assert_the_judge_accepts(case.solver(), stats["longest_chain"])


def test_an_edge_says_how_it_works():
    graph = Solver(TOY).graph("dot")
    assert {new: (edge["added"], edge["how"]) for new, edge in graph["dot"].items()} == {
        "pot": ("", "twist"),
        "top": ("", "twist rearrange"),
        "dots": ("s", "add whole"),
        "plot": ("l", "twist add"),
        "spot": ("s", "twist add"),
        "stop": ("s", "twist rearrange add"),
    }


def test_the_family_graph_merges_words_with_the_same_beans():
    graph = Solver(TOY).family_graph()
    assert graph.nodes["dot"]["members"] == "dot pot top"
    assert set(graph["dot"]) == {"dots", "plot"}


def test_exports_load_again(jabuka, tmp_path):
    graph = Solver().graph("pond", depth=2)
    jabuka("graph", "pond", "--depth", 2, "--out", tmp_path / "g.graphml")
    as_json = json.loads(jabuka("graph", "pond", "--depth", 2, "--json").out)
    for loaded in (
        nx.read_graphml(tmp_path / "g.graphml"),
        nx.node_link_graph(as_json, edges="edges"),
    ):
        assert dict(loaded.nodes.data()) == dict(graph.nodes.data())
        assert {(a, b): e for a, b, e in loaded.edges.data()} == dict(graph.edges)


@pytest.mark.process
@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_reads_the_dot_even_with_an_awkward_list_name(jabuka, tmp_path):
    words = shutil.copy(DATA / "toy.txt", tmp_path / 'a"<b>\\')
    dot = jabuka("graph", "po[nd]", "--format", "dot", "--words", words).out
    drawn = subprocess.run(["dot", "-Tjson"], input=dot, text=True, capture_output=True, check=True)
    assert {node["name"] for node in json.loads(drawn.stdout)["objects"]} == {
        *("po[nd]", "po[nd]s", "pou[nd]")
    }
    svg = ElementTree.fromstring(jabuka("graph", "pot", "--format", "svg", "--words", words).out)
    assert 'Words: a"<b>\\.' in "".join(svg.itertext())


def test_a_large_picture_is_trimmed_to_common_words_and_says_so(jabuka, tmp_path):
    ran = jabuka("graph", "cat", "--depth", 2, "--out", tmp_path / "cat.svg")
    texts = [element.text for element in ElementTree.parse(tmp_path / "cat.svg").iter()]
    graph = Solver().graph("cat", depth=2)
    drawn = [text for text in texts if text in graph]
    assert len(drawn) == 41 and {graph.nodes[word]["vocab"] for word in drawn} == {"common"}
    assert "Trimmed" in ran.err and any("Trimmed" in (text or "") for text in texts)


def test_the_legend_tells_the_colour_of_every_edge(jabuka):
    svg = ElementTree.fromstring(jabuka("graph", "cat", "--format", "svg").out)
    texts = [(element.text, element.get("fill")) for element in svg if element.text]
    legend = {text.split(":")[0]: fill for text, fill in texts if re.match(r"[a-z +]+: ", text)}
    assert len(set(legend.values())) == len(legend) == 4
    explained = set()
    for label, fill in texts:
        if re.fullmatch(r"\+\w+(, \w+)*", label):
            explained.add(meaning := [*label.split(", "), "only +"][1])
            assert fill == legend[meaning]
    assert explained == set(legend)


def test_a_png_shows_what_the_svg_does(jabuka, tmp_path):
    for name in ("pond.svg", "pond.png"):
        jabuka("graph", "pond", "--out", tmp_path / name)
    svg, png = ElementTree.parse(tmp_path / "pond.svg").getroot(), Image.open(tmp_path / "pond.png")
    assert png.format == "PNG" and png.size == (
        2 * int(svg.get("width")),
        2 * int(svg.get("height")),
    )
    boxes = [element for element in svg if element.get("rx")]
    assert len(boxes) == len(Solver().graph("pond")) + 3  # The legend has three.
    for box in boxes:
        x, y, width = (2 * int(box.get(key)) for key in ("x", "y", "width"))
        inside = png.crop((x + 16, y + 6, x + width - 16, y + 38))
        colours = [colour for _, colour in sorted(inside.getcolors(9999), reverse=True)]
        assert colours[0] == ImageColor.getrgb(box.get("fill"))
        assert min(map(sum, colours)) < 200  # the ink of its word


def test_a_text_tree_fits_a_screen_and_each_line_is_an_edge(jabuka):
    out, graph = jabuka("graph", "cat", "--depth", 2).out, Solver().graph("cat", depth=2)
    branches = re.findall(r"^(\W*)[├└]─ (\S+)  (?:\+(\w+))?", out, re.M)
    assert len(out.splitlines()) <= 24 and len(branches) == 20
    parents = ["cat"]
    for margin, word, added in branches:
        parents[len(margin) // 3 + 1 :] = [word]
        assert graph[parents[-2]][word]["added"] == added


def test_a_trimmed_graph_keeps_the_order_of_the_whole(jabuka):
    ask = ("graph", "pond", "--depth", 2, "--csv")
    whole, trimmed = jabuka(*ask).out.splitlines(), jabuka(*ask, "--limit", 12).out.splitlines()
    assert len(trimmed) > 12 and trimmed == [line for line in whole if line in trimmed]


@pytest.mark.parametrize(
    ("argv", "status", "message"),
    [
        ("graph zzzq", 2, "not in the word list"),
        ("graph dop", 0, "not in the word list"),
        ("graph po(t)", 2, "has a blank"),
        ("graph", 2, "give one of"),
        ("graph dot --out g.bmp", 2, "names no format"),
        ("graph dot --out nowhere/g.svg", 2, "cannot be written"),
        ("graph dot --out g.svg --json", 2, "would hold json"),
        ("graph dot --no-plurals", 0, "whole, owner only"),
        ("path dot zzzq", 2, "not in the word list"),
        ("path dot fizz", 1, "No chain"),
        ("path pod ponds", 0, "2 takes"),
    ],
)
def test_messages_and_exit_status(jabuka, argv, status, message):
    ran = jabuka(*argv.split(), *TOY_LIST)
    assert ran.status == status and message in ran.out + ran.err
