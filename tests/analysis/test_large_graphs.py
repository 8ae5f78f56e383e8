import functools
import io
import json
import pickle
import random
import sys

import networkx as nx
import plain_graph
import pytest

from jabuka_solver import LaidWord, LimitError, Solver, limits
from jabuka_solver.analysis.exports import EXPORTS
from jabuka_solver.analysis.neighbourhood import explore, neighbourhood
from jabuka_solver.analysis.trees import commonest_tree, commonest_words
from jabuka_solver.analysis.word_graph import WordGraph
from jabuka_solver.solver import engine_of


@functools.cache
def plain_solver(no_plurals):
    return Solver(engine="plain", no_plurals=no_plurals)


@functools.cache
def common_words(*lengths):
    words = engine_of(plain_solver(False)).vocabulary("common").words()
    return [word for word in words if len(word) in lengths]


def draw(seed):
    """A graph's question on the bundled list, where words differ in rarity."""
    rng, reverse = random.Random(seed), seed % 2 == 1
    engine = engine_of(plain_solver(seed % 3 == 0))
    lengths = (6, 7) if reverse else (5, 6)
    word = rng.choice(common_words(*lengths))
    root = LaidWord(rng.choice(list(engine.bean_set.ways(word if seed != 4 else "dopt"))))
    depth, add = rng.choice([(1, 3), (2, 1), (2, 1), (3, 1), (3, 0)])
    return WordGraph(engine, add), root, depth, reverse


@pytest.fixture
def edges_worked_out(monkeypatch):
    calls, edge = [], WordGraph.edge
    monkeypatch.setattr(WordGraph, "edge", lambda *args: calls.append(None) or edge(*args))
    return calls


@pytest.mark.parametrize("seed", range(16))
def test_a_graph_its_trees_and_its_trimmed_rows_equal_the_plain_twins(seed):
    question = draw(seed)
    plain, around = plain_graph.neighbourhood(*question), explore(*question)
    for most in (0, 1, 7, 60, len(plain)):
        branches = plain_graph.commonest_tree(plain, most)
        tree = commonest_tree(around, most)
        assert list(tree)[1:] == [child for _, child in branches]
        assert set(tree.edges) == set(branches)
        subgraph = around.subgraph(commonest_words(around, most))
        trimmed = nx.subgraph_view(plain, filter_node=tree.has_node)
        assert list(subgraph.nodes) == list(trimmed.nodes.data())
        assert [(a, b, edge._asdict()) for a, b, edge in subgraph.edges] == list(
            trimmed.edges.data()
        )
    assert len(tree) == len(plain)


@pytest.mark.parametrize("seed", range(6))
def test_each_words_neighbours_come_in_the_plain_order(seed):
    plain, graph = plain_graph.neighbourhood(*draw(seed)), neighbourhood(*draw(seed))
    assert (list(graph.edges), list(graph.in_edges)) == (list(plain.edges), list(plain.in_edges))


@pytest.mark.parametrize("seed", range(6))
def test_the_streamed_exports_are_what_networkx_writes(seed):
    words, root, depth, reverse = draw(seed)
    question = words, root, depth if seed else 0, reverse
    plain, around = plain_graph.neighbourhood(*question), explore(*question)
    plain.graph["words"] = around.attributes["words"] = 'a"<é>&\\'
    nx.write_graphml_xml(plain, graphml := io.BytesIO())
    assert (
        "".join(EXPORTS["graphml"](around.subgraph())) == graphml.getvalue().decode().strip() + "\n"
    )
    node_link = json.dumps(nx.node_link_data(plain, edges="edges"), indent=1)
    assert "".join(EXPORTS["json"](around.subgraph())) == f"{node_link}\n"


@pytest.mark.parametrize("seed", range(20))
def test_a_chain_is_as_short_and_as_common_as_the_plain_twins(seed):
    rng, solver = random.Random(seed), plain_solver(seed % 2 == 1)
    words = WordGraph(engine_of(solver), rng.choice([1, 2, 2, 3]))
    goal = rng.choice(common_words(9))
    start = rng.choice(solver.makeable(goal)[:10])
    chain = solver.path(start, LaidWord.parse(goal), add=words.add)
    lexicon = words.engine.lexicon
    found = chain and (len(chain) - 1, sum(lexicon.rarity(lexicon.find(w)) for w in chain[1:]))
    assert found == plain_graph.best_chain(words, LaidWord.parse(start), LaidWord.parse(goal))


def test_a_chain_tries_each_word_a_few_times_and_not_each_pair(monkeypatch):
    tries, may_take = [], WordGraph.may_take
    monkeypatch.setattr(WordGraph, "may_take", lambda *a: tries.append(None) or may_take(*a))
    assert len(Solver(engine="plain").path("ten", "counterrevolutionaries", add=6)) == 5
    assert len(tries) < 30_000


@pytest.mark.parametrize("form", ["csv", "json", "dot", "graphml", "text", "svg"])
def test_a_limit_is_honoured_without_working_out_the_other_edges(jabuka, edges_worked_out, form):
    ran = jabuka("graph", "cat", "--depth", 2, "--add", 64, "--format", form, "--limit", 5)
    assert ran.status == 0 and "commonest 5 of" in ran.out + ran.err
    assert len(edges_worked_out) < 50_000  # of many millions


@pytest.mark.parametrize("options", ["--csv", "--json", "--all", "--csv --limit 99999"])
def test_too_large_a_graph_is_refused_before_its_edges_are_worked_out(
    jabuka, edges_worked_out, options
):
    ran = jabuka("graph", "cat", "--depth", 3, "--add", 5, *options.split())
    assert (ran.status, ran.out) == (2, "") and f"{limits.GRAPH_EDGES:,} edges" in ran.err
    assert len(edges_worked_out) < 50_000


@pytest.mark.parametrize(("word", "reverse"), [("pond", False), ("random", True)])
def test_the_library_refuses_a_graph_only_past_the_limit(monkeypatch, word, reverse):
    solver = Solver(engine="plain")
    graph = solver.graph(word, depth=2, reverse=reverse)
    size = graph.number_of_edges() + limits.EDGES_FOR_A_WORD * len(graph)
    # The count also holds each word's pairs with itself, which are no edges.
    monkeypatch.setattr(limits, "GRAPH_EDGES", size + len(graph))
    assert nx.utils.graphs_equal(solver.graph(word, depth=2, reverse=reverse), graph)
    monkeypatch.setattr(limits, "GRAPH_EDGES", size - 1)
    with pytest.raises(LimitError, match="smaller --depth"):
        solver.graph(word, depth=2, reverse=reverse)


def test_the_librarys_graph_is_an_ordinary_one_with_lean_attributes():
    solver = Solver(engine="plain")
    graph, words = solver.graph("pond", depth=2), WordGraph(engine_of(solver), 1)
    plain = plain_graph.neighbourhood(words, LaidWord.parse("pond"), 2, False)
    assert list(graph.edges.data()) == list(plain.edges.data())
    assert nx.utils.graphs_equal(pickle.loads(pickle.dumps(graph)), plain)
    *_, (old, new, edge) = graph.edges.data()
    assert sys.getsizeof(edge) < sys.getsizeof(plain[old][new])
    edge["weight"] = 2
    assert list(nx.get_edge_attributes(graph, "weight")) == [(old, new)]


def test_a_goal_that_nothing_leads_to_is_given_up_without_reading_shorter_words(monkeypatch):
    read, rows = [], WordGraph.rows
    monkeypatch.setattr(WordGraph, "rows", lambda *a, **k: read.append(a[1]) or rows(*a, **k))
    assert Solver(engine="plain").path("ten", "counterrevolutionaries", add=2) is None
    assert min(beans.start for beans in read) > 15
