"""A rule that is stated only in `HouseRules` is obeyed by every way of listing plays.

Each trial replaces the two facts there with rules that the product does not have. What should
follow is worked out by brute force.
"""

import csv
import io
import json
from itertools import combinations, pairwise, product

import brute
import networkx as nx
import pytest

from jabuka_solver import Position, Solver
from jabuka_solver.advice.open_plays import OpenPlays
from jabuka_solver.game import ROBOTS, Game, play_out
from jabuka_solver.game.compiled import CompiledMatch
from jabuka_solver.hints.reach import REACHES
from jabuka_solver.index import plain
from jabuka_solver.rules.house import AFTER, BEFORE, EVERY_GAP, INSIDE, HouseRules
from jabuka_solver.rules.laying import kept_places
from jabuka_solver.solver import engine_of

BEANS = brute.STANDARD
# "s" before and "s" after spell one word from "sss".
AFFIXES = {"take": [("", "s"), ("s", ""), ("o", "nd")], "extend": [("", "a"), ("a", "")]}
STEMS = ["sss", "and", "nos", "ada"]
WORDS = [f"o{stem}nd" for stem in STEMS] + [
    stem[:cut] + added + stem[cut:] + ending
    for stem, cut, added, ending in product(STEMS, (0, 1), ("", "a", "s", "o"), ("", "s", "a"))
]
LAYINGS = {faces for word in WORDS for faces in brute.ways(word, BEANS)}
OLDS = [*STEMS, "a[nd]", "a(n)d"]


def gaps_filled(kept, beans):
    """The gaps that have a bean, if the old ones stand at these places in a word of so many."""
    inside = kept[-1] - kept[0] >= len(kept)
    return BEFORE * (kept[0] > 0) | INSIDE * inside | AFTER * (kept[-1] < beans - 1)


def ways_to_keep(old, new, gaps):
    every = combinations(range(len(new)), len(old))
    in_order = (list(kept) for kept in every if [new[place] for place in kept] == list(old))
    return [kept for kept in in_order if not gaps_filled(kept, len(new)) & ~gaps]


def allows(gaps, action, old, faces):
    spellings = [prefix + old.word + suffix for prefix, suffix in AFFIXES.get(action, [])]
    if "".join(faces) in (old.word, *spellings):
        return False
    return action != "extend" or bool(ways_to_keep(old.faces, faces, gaps))


def legal_layings(gaps, action, text, pool):
    """The faces of every legal play on a word, with no blank spent."""
    old = brute.Laid(text)
    return {
        faces
        for faces in LAYINGS
        if allows(gaps, action, old, faces) and brute.can_lay(action, faces, old, pool, 0, BEANS)
    }


@pytest.fixture(params=range(1, EVERY_GAP + 1))
def gaps(request, monkeypatch):
    """Each choice of open gaps, in force together with `AFFIXES`."""
    monkeypatch.setattr(HouseRules, "barred_affixes", lambda _, action: AFFIXES.get(action, []))
    monkeypatch.setattr(HouseRules, "open_gaps", lambda _: request.param)
    return request.param


@pytest.mark.parametrize("gaps", range(EVERY_GAP + 1))
def test_the_old_faces_are_kept_just_where_the_open_gaps_allow(gaps):
    spellings = [word for size in range(1, 6) for word in product("ab", repeat=size)]
    for old, new in product(spellings, repeat=2):
        ways, kept = ways_to_keep(old, new, gaps), kept_places(old, new, gaps)
        assert kept in ways if ways else kept is None


def test_hints_and_advice_obey(gaps, monkeypatch):
    pool = ["a", "a", "s", "s", "o", "n", "d", "nd"]
    position = Position.parse(pool, theirs=OLDS, mine=OLDS)
    targets = list(product(("take", "extend"), OLDS))
    layings = {
        (*target, faces) for target in targets for faces in legal_layings(gaps, *target, pool)
    }
    expected = {(action, old, "".join(faces)) for action, old, faces in layings}
    assert {action for action, _, _ in expected} == {"take", "extend"}

    def listed(plays):
        return {(play.action, str(play.source), play.word) for play in plays if play.source}

    fast, slow = Solver(WORDS), Solver(WORDS, engine="plain")
    plays = list(slow.solve(position))
    assert listed(plays) == expected
    assert list(fast.solve(position)) == plays and fast.solve(position)[:200] == plays[:200]
    for play in plays:
        assert allows(gaps, play.action, brute.Laid(str(play.source or "")), play.laid.faces)
    monkeypatch.setattr(plain, "_MANY_WORDS", 0)
    assert list(slow.solve(position)) == plays

    engine = engine_of(slow)
    advice = OpenPlays(engine, engine.nodes("full"))
    assert layings == {
        (alike.source.target.action, str(old), advice.faces(node))
        for alike in advice.of_side(position, 0, REACHES["perfect"])
        if (old := alike.source.target.laid)
        for node in advice.legal(alike, alike.nodes)
    }


def test_compiled_games_obey(gaps):
    solver, robots, plays = Solver(WORDS), [ROBOTS["expert"], ROBOTS["casual"]], []
    match, plain = CompiledMatch(engine_of(solver), robots, [1, 1]), Solver(WORDS, engine="plain")
    for seed in range(6):
        compiled = list(filter(None, match.events(match.play(Game(solver, seed=seed)))))
        play_out(refereed := Game(plain, seed=seed), robots)
        assert compiled == [e for e in refereed.events if e.action not in ("agree", "tie_word")]
        plays += [play for play in compiled if play.source]
    assert {play.action for play in plays} == {"take", "extend"}
    for play in plays:
        assert allows(gaps, play.action, brute.Laid(str(play.source)), play.laid.faces)


@pytest.mark.parametrize("gaps", [AFTER], indirect=True)  # They have no bearing on takes.
def test_stealable_obeys(gaps):
    plenty = ["a", "s", "o", "n", "d", "nd", "od", "do"] * 6
    takers = [set(map("".join, legal_layings(gaps, "take", old, plenty))) for old in OLDS]
    fast, slow = (
        Solver(WORDS, engine=engine).stealable(OLDS, odds=True) for engine in ("numba", "plain")
    )
    assert [row["takes"] for row in fast] == list(map(len, takers))
    assert fast == slow


def test_the_graph_obeys(gaps, jabuka, tmp_path):
    nodes = list(map(brute.written, LAYINGS))
    laid, graph = {node: brute.Laid(node) for node in nodes}, nx.DiGraph()
    kinds = {node: brute.kinds(laid[node].faces, BEANS) for node in nodes}
    for old, new in product(nodes, repeat=2):
        if len(laid[new].faces) - len(laid[old].faces) in (0, 1, 2) and kinds[old] <= kinds[new]:
            edge = {action: allows(gaps, action, laid[old], laid[new].faces) for action in AFFIXES}
            if any(edge.values()):
                graph.add_edge(old, new, **edge)

    (tmp_path / "words.txt").write_text("\n".join(WORDS))
    stats = []
    for engine in ("plain", "numba"):
        options = ("--words", tmp_path / "words.txt", "--add", 2, "--engine", engine)
        rows = csv.DictReader(io.StringIO(jabuka("graph", "--edges", "-", *options).out))
        assert dict(graph.edges) == {
            (row["from"], row["to"]): {key: row[key] == "true" for key in ("take", "extend")}
            for row in rows
        }
        stats.append(json.loads(jabuka("graph", "--stats", "--json", *options).out))
    assert stats[0] == stats[1]
    assert all(graph[old][new]["take"] for old, new in pairwise(stats[0]["longest_chain"]))

    solver = Solver(WORDS, engine="plain")
    assert set(solver.graph("and", add=2)["and"]) == set(graph["and"])
    assert solver.path("sss", "ssss") is None and solver.path("sss", "ssssa") is not None
