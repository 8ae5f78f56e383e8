"""The findings can be repeated with the public library alone."""

import ast
import importlib
import json
import re
import sys

import networkx
import pandas as pd
import pytest
from conftest import ROOT

from jabuka_solver import LaidWord, Solver

PAGE = (ROOT / "docs" / "findings.md").read_text(encoding="utf-8")
FAMILY, PERFECT = {"thief_vocab": "common", "add": 2}, {"thief_vocab": "full", "add": 64}


def said(sentence):
    """The numbers that the page has where the sentence has a #."""
    pattern = re.escape(sentence).replace(r"\#", r"(\d[\d,]*)")
    found = re.search(pattern, " ".join(PAGE.split()))
    assert found, f"the page no longer says: {sentence}"
    return [int(number.replace(",", "")) for number in found.groups()]


def percents(chances):
    return [round(100 * chance) for chance in chances]


def odds(solver, words, thief, **more):
    rows = pd.DataFrame(solver.stealable(words, odds=True, **thief, **more))
    return rows[rows.in_bag].set_index("laid")


@pytest.fixture(scope="module")
def solver():
    return Solver(vocab="common", quiet=True)


@pytest.fixture(scope="module")
def at_risk(solver):
    rows = pd.DataFrame(solver.word_rows(length="3-8")).set_index("word")
    return rows[~rows.adult]


@pytest.fixture(scope="module")
def family(solver, at_risk):
    return odds(solver, at_risk.index, FAMILY)


@pytest.fixture(scope="module")
def perfect(solver, at_risk):
    return odds(solver, at_risk.index, PERFECT)


@pytest.fixture(scope="module")
def layouts(solver, at_risk):
    return odds(solver, at_risk.index, FAMILY, layouts=True)


def test_the_words_that_are_likely_and_safe(family, perfect):
    words, safe, make, take = said(
        "Of # words, # have a make of at least #% and a take of at most #% against a family. "
        "Against a perfect thief, none does."
    )
    counts = [
        sum((rows.make_chance >= make / 100) & (rows.take_chance <= take / 100))
        for rows in (family, perfect)
    ]
    assert (len(family), counts) == (words, [safe, 0])


def test_the_words_to_learn(family, at_risk):
    [make] = said("that at least #% of spills can make")
    [familiarity] = said("of # or more. That rating")
    known = family.word.map(at_risk.familiarity) >= familiarity
    fit = family[known & (family.takes == 0) & (family.make_chance >= make / 100)]
    likeliest = fit.sort_values("make_chance", ascending=False, kind="stable")
    table = [
        (str(letters), ", ".join(map("{} {}".format, rows.word, percents(rows.make_chance))))
        for letters, rows in likeliest.groupby("beans").head(10).groupby("beans")
    ]
    assert table == re.findall(r"^\| (\d) \| ([a-z]+ \d+, .*) \|$", PAGE, re.M) != []


def test_the_table_of_means(family, perfect, layouts):
    lengths = said("| Mean, in percent | # letters | # letters | # letters |")
    for title, rows, column in (
        ("Make", family, "make_chance"),
        ("Take, by a family", family, "take_chance"),
        ("Take, by a perfect thief", perfect, "take_chance"),
    ):
        means = rows.groupby("beans")[column].mean()
        assert percents(means[lengths]) == said(f"| {title} | # | # | # |")

    doubled = layouts[layouts.word.str.len() == layouts.beans + 1]
    pairs = pd.DataFrame({"without": doubled.word.map(family.take_chance)})
    pairs = pairs.assign(doubled=doubled.take_chance).dropna()
    means = pairs.groupby(doubled.beans + 1).mean().loc[lengths]
    assert percents(means.to_numpy().flat) == said("without it and with it | #, # | #, # | #, # |")


def test_what_guards_a_word(family):
    assert percents([family.take_chance["fork"]]) == said('take of "fork" #% of the time')
    long = family[family.beans >= 7]
    means = [long.take_chance[long.word.str.endswith(end)].mean() for end in ("y", "s", "ing")]
    assert percents(means) == said("a family's take is #% with y, #% with s and #% with -ing")


def test_the_beans_that_steal_and_guard(solver, family, layouts):
    stolen = [any(play.added for play in solver.solve("s", theirs=word)) for word in family.word]
    assert percents([sum(stolen) / len(stolen)]) == said("can take #% of words by adding it alone")
    six = layouts[layouts.beans == 6]
    faces = [set(LaidWord.parse(laid).faces) for laid in six.index]
    escapes = [
        1 - six.take_chance[[not each.isdisjoint(bean) for each in faces]].mean()
        for bean in ("z", "emw")
    ]
    assert percents(escapes) == said("a pool of ten #% of the time with z, and #% with e/m/w")


def test_twists_make_most_of_the_takes(solver, family):
    tiles = [{"faces": [letter], "count": 4} for letter in "abcdefghijklmnopqrstuvwxyz"]
    five = [word for word in family.word if len(word) == 5]
    medians = [
        pd.DataFrame(each.stealable(five, **FAMILY)).takes.median()
        for each in (solver, Solver(vocab="common", bean_set=tiles, quiet=True))
    ]
    assert medians == said(
        "has # takes of the median five-letter word. With plain letter tiles it would have #"
    )


def test_the_full_list_and_its_graph():
    solver = Solver(vocab="full", quiet=True)
    assert [solver.word_list["count"]] == said("The `full` list has # words")
    assert f"SHA-256 begins `{solver.word_list['sha256'][:12]}`" in " ".join(PAGE.split())
    graph = solver.family_graph()
    giant = max(map(len, networkx.weakly_connected_components(graph)))
    dead = sum(size == 1 and not graph.out_degree(node) for node, size in graph.nodes("size"))
    shares = percents([giant / len(graph), dead / len(graph)])
    assert shares == [*said("one component holds #%"), *said("#% are dead ends")]


PACKAGES = ("jabuka_solver", "jabuka_solver.game")
# A notebook that needs one of these is going round the library.
DETOURS = {"subprocess", "tempfile", "gzip", "os", "sys", "importlib", "tomllib"}
READERS = {"open", "read_csv", "read_table", "read_json", "read_text", "read_bytes", "write_text"}


def undocumented_members():
    """Those of the public classes, less any that a notebook's other objects have too."""
    reference = (ROOT / "docs" / "reference" / "library.md").read_text(encoding="utf-8")
    shown = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", reference))))
    modules = map(importlib.import_module, PACKAGES)
    offered = [getattr(module, name) for module in modules for name in module.__all__]
    members = set()
    for cls in filter(lambda each: isinstance(each, type), offered):
        members.update(dir(cls))
        if source := getattr(sys.modules[cls.__module__], "__file__", None):
            members.update(set_in_methods(cls.__name__, source))
    others = {*dir(pd.DataFrame), *dir(pd.Series), *dir(tuple), *dir(dict), *dir(str)}
    return members - shown - others


def set_in_methods(name, source):
    with open(source, encoding="utf-8") as file:
        tree = ast.parse(file.read())
    for cls in (node for node in tree.body if getattr(node, "name", None) == name):
        for node in ast.walk(cls):
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
                yield node.attr


def not_public(code):
    internal, found = undocumented_members() | READERS, set()
    for node in ast.walk(ast.parse(code)):
        match node:
            case ast.Import(names=names):
                barred = DETOURS | {"jabuka_solver"}  # Only `from` shows which names are used.
                found.update(each.name for each in names if each.name.split(".")[0] in barred)
            case ast.ImportFrom(module=module, names=names) if module in PACKAGES:
                public = importlib.import_module(module).__all__
                found.update(each.name for each in names if each.name not in public)
            case ast.ImportFrom(module=module):
                if module.split(".")[0] in {*DETOURS, "jabuka_solver"}:
                    found.add(module)
            case ast.Attribute(attr=name) if name in internal:
                found.add(name)
            case ast.Attribute(attr=name) if re.match(r"_(?!replace$|asdict$)", name):
                found.add(name)
            case ast.Name(id="open"):
                found.add("open")
    return found


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("from jabuka_solver.solver import engine_of", "jabuka_solver.solver"),
        ("from jabuka_solver.game import robots", "robots"),
        ("import subprocess", "subprocess"),
        ("solver._engine", "_engine"),
        ("position.words_of(0)", "words_of"),
        ("game.deal", "deal"),
        ("pd.read_csv('english.tsv.gz')", "read_csv"),
    ],
)
def test_the_check_for_public_names_finds_others(code, name):
    assert not_public(code) == {name}


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_uses_only_what_the_reference_shows(path):
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    assert not_public(code) == set()
