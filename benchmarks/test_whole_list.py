"""Jobs that cover every word."""

import itertools

from jabuka_solver import LaidWord, Solver

from .draws import draw, laid_words


def test_index_build(benchmark, solvers, words, tmp_path, monkeypatch):
    folders = itertools.count()

    def build():
        monkeypatch.setenv("JABUKA_CACHE_DIR", str(tmp_path / str(next(folders))))
        return Solver(words, engine="plain", quiet=True)

    built, [pool] = benchmark.pedantic(build, rounds=3), draw(15, 0, 1)
    assert list(built.makeable(pool)) == list(solvers["numba"].makeable(pool))


def test_stealable(benchmark, solvers, words):
    solvers["numba"].stealable(words[:1])
    rows = benchmark.pedantic(solvers["numba"].stealable, rounds=3)
    sample = rows[:: len(rows) // 40 + 1]
    assert len(rows) == len(words)
    assert sample == solvers["plain"].stealable([row["word"] for row in sample])


def test_graph_of_a_word(benchmark, solvers, words):
    [word] = laid_words(words, 1)
    expected = solvers["plain"].graph(word, depth=2)
    solvers["numba"].graph(word)
    assert dict(benchmark(solvers["numba"].graph, word, depth=2).edges) == dict(expected.edges)


def test_graph_of_the_list(benchmark, solvers):
    graph = benchmark.pedantic(solvers["numba"].family_graph, rounds=1)
    edges = list(graph.edges)[:: graph.number_of_edges() // 200 + 1]
    assert edges
    for old, new in ((LaidWord.parse(a), LaidWord.parse(b)) for a, b in edges):
        assert len(solvers["plain"].check(new, new.faces, take=old).added) == 1
