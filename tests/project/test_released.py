"""What was released keeps working. surface.py lists it, and data/released.json pins it."""

import json
import re
from pathlib import Path

import pytest
import surface
from conftest import DATA

RELEASED = json.loads((DATA / "released.json").read_text())
# CHANGELOG.md has the upgrade step for these.
CHANGED = {
    f"{owner} takes their_blanks with the default 0"
    for owner in (
        *("jabuka_solver.Solver.risk", "jabuka_solver.Solver.safest"),
        *("get /api/hints", "get /api/solve"),
    )
}


def test_every_released_name_argument_option_route_and_key_is_still_there():
    assert set(RELEASED["facts"]) - set(surface.facts()) <= CHANGED


@pytest.mark.parametrize("seed", RELEASED["deals"])
def test_the_deal_for_a_seed_never_changes(seed):
    assert surface.deal(int(seed)) == RELEASED["deals"][seed]


@pytest.mark.parametrize("option", ["--no-offensive", "--no-ends-only", "--plurals"])
def test_the_options_that_help_leaves_out_are_still_there(jabuka, option):
    assert jabuka("solve", "sand", option).out == jabuka("solve", "sand").out


def test_whatever_is_offered_anew_is_in_the_docs():
    pages = (Path(__file__).parents[2] / "docs").glob("*.md")
    code = " ".join(re.findall(r"`(.+?)`", " ".join(p.read_text(encoding="utf-8") for p in pages)))
    new = set(surface.library()) - set(RELEASED["facts"])
    names = {fact.rpartition(".")[2] for fact in new if " " not in fact}
    assert names - set(re.findall(r"\w+", code)) == set()
