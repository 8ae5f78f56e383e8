"""The manual is true: its links resolve, its screens are printed and its examples run."""

import doctest
import re
import shlex

import pytest
from conftest import ROOT
from piped import typing

from jabuka_solver import Position, Solver
from jabuka_solver.game import Game, save
from jabuka_solver.solver import engine_of
from jabuka_solver.web.app import create_app

PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")))
}
USERS_PAGES = [page for page in PAGES if re.match(r"docs/(?!development/)", page)]
# A command, and all that it prints.
SCREEN = r"```{}\n\$ (?:jabuka |(?=solve))(.*)\n((?s:.*?))```"
SCREENS = dict(re.findall(SCREEN.format("console"), "\n".join(PAGES.values())))


def prose(path):
    return re.sub(r"```.*?```", "", path.read_text(encoding="utf-8"), flags=re.S)


def links(page):
    """The file and the anchor of each link that stays in the project."""
    path = ROOT / page
    text = re.sub(r"`[^`]*`", "code", prose(path))
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        yield (path.parent / target).resolve() if target else path, anchor


def anchors(path):
    """The anchors that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(path), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, "CHANGELOG.md", "wordlists/README.md"])
def test_every_link_and_anchor_resolves(page):
    for path, anchor in links(page):
        assert path.exists()
        assert not anchor or anchor in anchors(path)


def test_every_page_and_picture_is_linked_from_another_page():
    linked = {path for page in PAGES for path, _ in links(page) if path != ROOT / page}
    assert {*ROOT.glob("docs/**/*.md"), *ROOT.glob("docs/images/*")} <= linked


def test_every_page_that_the_source_names_exists():
    files = [ROOT / "pyproject.toml", *ROOT.glob("jabuka_solver/**/*.py")]
    files += ROOT.glob("jabuka_solver/**/*.js")
    source = "\n".join(path.read_text(encoding="utf-8") for path in files)
    assert set(re.findall(r"docs/[\w/-]+\.md", source)) <= PAGES.keys()


@pytest.mark.parametrize("page", USERS_PAGES)
def test_a_users_page_needs_no_clone(page):
    assert not re.findall(r"\./run|tests/|-m benchmarks|pip install \"?\.", PAGES[page])


def test_every_screen_is_found():
    assert len(SCREENS) == sum(text.count("```console") for text in PAGES.values()) > 0


@pytest.mark.parametrize("command", SCREENS)
def test_a_screen_is_what_its_command_prints(jabuka, command):
    assert jabuka(*shlex.split(command)).out == SCREENS[command]


def sitting(command):
    """The arguments and the screen of a command that keeps progress."""
    screens = re.findall(SCREEN.format("text"), PAGES["docs/playing.md"])
    [found] = [(line.split(), shown) for line, shown in screens if line.startswith(command)]
    return found


def test_the_screen_of_a_puzzle(jabuka, tmp_path):
    argv, shown = sitting("puzzle")
    with typing(re.findall(r"^> (.*)", shown, re.M)):
        assert jabuka(*argv, "--progress", tmp_path / "progress.json").out == shown


def test_the_screen_of_a_review(jabuka, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    position = Position.parse(
        "s a t", theirs="quick frog", mine="jump", their_blanks=0, face_down=0
    )
    game = Game(Solver(engine="plain"), position=position, names=["you", "casual"])
    game.call(0, "sat")
    save(game, "game.json")
    argv, shown = sitting("review")
    assert jabuka(*argv).out == shown


@pytest.mark.parametrize("page", [page for page in PAGES if "```pycon" in PAGES[page]])
def test_the_python_examples_are_true(page):
    text = PAGES[page].replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert tried and not failed


def test_the_documented_routes_are_those_that_openapi_describes():
    paths = create_app(Solver(["cat"], engine="plain")).openapi()["paths"]
    assert set(paths) == set(re.findall(r"`(?:GET|POST) (\S+)`", PAGES["docs/reference/web.md"]))


def test_the_words_to_learn_are_fit_for_children_and_as_likely_and_safe_as_the_page_says():
    page = PAGES["docs/findings.md"]
    table = page[page.index("| --- ") : page.index("1. **")]
    said = dict(re.findall(r"([a-z]+) (\d+)", table))
    solver = Solver(vocab="common", engine="plain")
    rows = solver.stealable(list(said), add=2, thief_vocab="common", odds=True)
    assert len(rows) > 30 and all(map(engine_of(solver).volunteers, said))
    for row in rows:
        assert (row["takes"], f"{100 * row['make_chance']:.0f}") == (0, said[row["word"]])
