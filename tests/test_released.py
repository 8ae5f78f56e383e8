"""What was released keeps working. surface.py lists it, and data/released.json pins it."""

import json
import re
from pathlib import Path

import pytest
import surface
from conftest import DATA

from jabuka_solver import Solver

RELEASED = json.loads((DATA / "released.json").read_text())
# These defaults are now None, so that a position can supply the number.
STILL_MEANS_THE_SAME = {
    "jabuka_solver.Solver.risk takes their_blanks with the default 0",
    "jabuka_solver.Solver.safest takes their_blanks with the default 0",
}


def test_every_released_name_argument_option_route_and_key_is_still_there():
    assert set(RELEASED["facts"]) - set(surface.facts()) <= STILL_MEANS_THE_SAME


def test_without_a_position_the_opponent_holds_no_blanks():
    solver = Solver(["dot", "dots"], engine="plain")
    [play] = solver.solve("dot")
    assert (solver.risk(play).takes, solver.risk(play, their_blanks=1).takes) == (0, 1)
    assert [risk.takes for risk in solver.safest([play])] == [0]


@pytest.mark.parametrize("seed", RELEASED["deals"])
def test_the_deal_for_a_seed_never_changes(seed):
    assert surface.deal(int(seed)) == RELEASED["deals"][seed]


@pytest.mark.parametrize("option", ["--no-offensive", "--no-ends-only", "--plurals"])
def test_the_options_that_help_leaves_out_are_still_there(jabuka, option):
    assert jabuka("solve", "sand", option).out == jabuka("solve", "sand").out


def test_whatever_is_offered_anew_is_in_the_docs():
    pages = (Path(__file__).parent.parent / "docs").glob("*.md")
    code = " ".join(re.findall(r"`(.+?)`", " ".join(p.read_text(encoding="utf-8") for p in pages)))
    new = set(surface.library()) - set(RELEASED["facts"])
    names = {fact.rpartition(".")[2] for fact in new if " " not in fact}
    assert names - set(re.findall(r"\w+", code)) == set()
