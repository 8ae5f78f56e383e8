"""The compiled graph of a whole list, held equal to its plain twin."""

import json
import random
import subprocess
import sys
from itertools import pairwise

import brute
import plain_graph
import pytest
from conftest import DATA, ROOT

from jabuka_solver import LaidWord, LimitError, Solver, limits
from jabuka_solver.analysis.families import WITHHELD, Families, whole_graph
from jabuka_solver.analysis.fast.graph import CompiledGraph
from jabuka_solver.analysis.whole_graph import PlainGraph
from jabuka_solver.analysis.word_graph import WordGraph
from jabuka_solver.lexicon.lexicon import DENIED
from jabuka_solver.solver import engine_of


def twins(add, **options):
    engine = engine_of(Solver(engine="plain", quiet=True, **options))
    return WordGraph(engine, add), WordGraph(engine.with_search("numba"), add)


def assert_twins_agree(plain, compiled):
    graphs = whole_graph(plain), whole_graph(compiled)
    assert list(map(type, graphs)) == [PlainGraph, CompiledGraph]
    done = [], []
    lines = [
        "".join(graph.edge_lines(work.append)) for graph, work in zip(graphs, done, strict=True)
    ]
    assert lines[1].splitlines() == lines[0].splitlines()
    assert sum(done[0]) == sum(done[1]) == len(graphs[0].rows)
    assert graphs[0].near_longest_chains() == graphs[1].near_longest_chains()
    for volunteering in (False, True):
        expected, found = (Families(words, volunteering) for words in (plain, compiled))
        assert found.stats(10**6) == expected.stats(10**6)
    expected, found = expected.graph(), found.graph()
    assert list(found.nodes.data()) == list(expected.nodes.data())
    assert list(found.edges) == list(expected.edges)
    return lines[0]


def word_file(folder, text):
    (folder / "words.txt").write_text("\n".join(text.split()))
    return folder / "words.txt"


@pytest.mark.parametrize("seed", range(40))
def test_the_twins_agree_on_random_lists(seed, monkeypatch):
    rng = random.Random(seed)
    # Every kernel is then called many times over.
    monkeypatch.setattr("jabuka_solver.analysis.fast.graph._SHARE", rng.choice([1, 7, 1000]))
    words = brute.random_words(rng, 150, longest=7)
    words += [word + rng.choice(["s", "es"]) for word in rng.sample(words, 30)]
    graphs = twins(
        rng.choice([0, 1, 1, 2, 3, 64]),
        words=words,
        deny=rng.sample(words, 5),
        bean_set=rng.choice(brute.SETS).option,
        min_length=rng.choice([3, 3, 4]),
        no_plurals=seed % 2,
        ends_only=seed % 3 == 0,
    )
    assert assert_twins_agree(*graphs) or not graphs[0].every_row()  # A set may lack letters.


@pytest.mark.parametrize("seed", range(4))
def test_the_twins_agree_where_words_differ_in_rarity(seed):
    rng, (plain, compiled) = random.Random(seed), twins(1, vocab="full", no_plurals=seed % 2)
    lexicon = plain.engine.lexicon
    kept = set(plain.engine.makeable("sex" + "".join(rng.sample("aiotrlpnb", 6))))
    # This bans the other words as `deny` would, without building an index of the whole list.
    tagged = zip(lexicon.every_word, lexicon.tags, strict=True)
    lexicon.tags = bytes(tag if word in kept else tag | DENIED for word, tag in tagged)
    assert_twins_agree(plain, compiled)
    chain = [LaidWord.parse(laid).word for laid in Families(compiled).longest_chain()]
    rarities = [lexicon.rarity(lexicon.find(word)) for word in chain]
    found = len(chain) - 1, sum(map(sum, pairwise(rarities)))
    assert found == plain_graph.longest_chain(plain)


def test_the_twins_agree_on_the_longest_words():
    rng = random.Random(0)
    longest = "".join(rng.choices("abfghiklqstvxyz", k=limits.WORD_LETTERS))
    words = [longest[:n] for n in range(3, 65)] + [longest[::-1], longest[1:], "b" * 64, "bbb"]
    assert f"{longest[1:]},{longest},{longest[0]}," in assert_twins_agree(*twins(64, words=words))


def test_the_twins_agree_where_beans_lack_letters_and_doubles_twist(tmp_path):
    kinds = ("a/c", "b", "d/s", "e", "ab/cd", "es/se", "qu")
    rows = ", ".join(f"{{ faces = {json.dumps(kind.split('/'))}, count = 9 }}" for kind in kinds)
    (tmp_path / "set.toml").write_text(f"kinds = [{rows}]")
    words = "abcd abcds quad quads squad zed zeds bed beds bees sees ebb ebbs cab cabs scab"
    for add in (1, 2):
        graphs = twins(add, words=words.split(), bean_set=tmp_path / "set.toml", no_plurals=True)
        lines = assert_twins_agree(*graphs)
        assert "[qu]ad,s[qu]ad,s" in lines and "zed" not in lines
        # Its beans would allow it, but it is no extension, and a plural may not take.
        assert "[ab]cd,ab[cd]s" not in lines


@pytest.mark.parametrize("options", [{"min_length": 9}, {"deny": ["cats"]}])
def test_the_twins_agree_on_a_graph_with_no_edge(options):
    assert assert_twins_agree(*twins(1, words=["cat", "cats"], **options)) == ""


def test_a_word_that_only_its_plural_could_take_is_a_dead_end(jabuka, engine, tmp_path):
    ask = ("graph", "--stats", "--engine", engine, "--words", word_file(tmp_path, "fizz fizzs"))
    assert json.loads(jabuka(*ask, "--json").out)["short_dead_ends"] == ["fizzs"]
    stats = json.loads(jabuka(*ask, "--json", "--no-plurals").out)
    assert (stats["short_dead_ends"], stats["edges"]) == (["fizz", "fizzs"], 1)
    assert "still an edge" in jabuka(*ask, "--no-plurals").out
    assert "still an edge" not in jabuka(*ask).out


def test_only_a_full_listing_of_the_figures_names_adult_words(jabuka, engine, tmp_path):
    assert not engine_of(Solver()).volunteers("orgy")
    words = word_file(tmp_path, "gory orgy glory sexy")
    ask = ("graph", "--stats", "--engine", engine, "--words", words)
    out = jabuka(*ask).out
    assert "orgy" not in out and "2 words: gory\n" in out
    for option in ("--all", "--json", "--offensive"):
        assert "orgy" in jabuka(*ask, option).out


def test_a_chain_keeps_its_length_without_naming_an_adult_word(engine):
    def chain(*words):
        graph = WordGraph(engine_of(Solver(words, engine=engine)), 1)
        return Families(graph, volunteering=True).longest_chain()

    assert chain("ogy", "orgy", "yogi") == ["ogy", "yogi"]
    assert chain("ogy", "orgy", "glory") == ["ogy", WITHHELD, "glory"]


def test_a_limit_cuts_the_edges_short(jabuka, engine):
    ask = ("graph", "--edges", "-", "--engine", engine, "--words", DATA / "toy.txt")
    assert jabuka(*ask, "--limit", 7).out.splitlines() == jabuka(*ask).out.splitlines()[:8]


def test_too_large_a_list_is_refused_before_any_output(jabuka, monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "GRAPH_BYTES", 2**20)
    ran = jabuka("graph", "--edges", tmp_path / "edges.csv", "--engine", "numba")
    assert ran.status == 2 and "limit of 1 MB" in ran.err and not list(tmp_path.iterdir())


def test_networkx_is_never_handed_more_than_the_limit(monkeypatch, engine):
    solver = Solver(["fizz", "fizzy"], engine=engine)
    families = Families(WordGraph(engine_of(solver), 1))
    size = 1 + 2 * (limits.EDGES_FOR_A_WORD + 1)
    monkeypatch.setattr(limits, "GRAPH_EDGES", size)
    assert list(solver.family_graph()) == families.longest_chain() == ["fizz", "fizzy"]
    monkeypatch.setattr(limits, "GRAPH_EDGES", size - 1)
    for ask in (solver.family_graph, families.longest_chain):
        with pytest.raises(LimitError, match="smaller list"):
            ask()


@pytest.mark.process
@pytest.mark.parametrize(
    ("argv", "unused"),
    [("path pod ponds", "networkx"), ("graph --stats", "numba"), ("graph --edges -", "numba")],
)
def test_with_the_jit_off_the_answers_are_the_same(jabuka, monkeypatch, argv, unused):
    argv = [*argv.split(), "--words", str(DATA / "toy.txt")]
    expected = jabuka(*argv, "--engine", "numba").out
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    program = (
        "import sys; from jabuka_solver import cli;"
        f"cli.main(sys.argv[1:]); sys.exit({unused!r} in sys.modules)"
    )
    command = [sys.executable, "-X", "utf8", "-c", program, *argv]
    assert subprocess.check_output(command, cwd=ROOT, encoding="utf-8") == expected
