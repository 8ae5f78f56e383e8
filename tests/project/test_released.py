"""What the released docs show keeps working. data/released.json pins it, in surface.py's terms."""

import importlib
import re

import pytest
import surface
from conftest import ROOT
from surface import RELEASED


def test_every_released_name_argument_option_route_and_key_is_still_there():
    offered = surface.offered()
    gone = [
        (owner, fact)
        for owner, facts in RELEASED["facts"].items()
        for fact in facts.split()
        if fact not in offered.get(owner, ())
    ]
    assert gone == []


@pytest.mark.parametrize("seed", RELEASED["deals"])
def test_the_deal_for_a_seed_never_changes(seed):
    assert surface.deal(int(seed)) == RELEASED["deals"][seed]


@pytest.mark.parametrize("option", ["--no-offensive", "--no-ends-only", "--plurals"])
def test_the_options_that_help_leaves_out_are_still_there(jabuka, option):
    assert jabuka("solve", "sand", option).out == jabuka("solve", "sand").out


def test_the_reference_names_all_that_is_pinned_or_exported():
    pages = ROOT.glob("docs/reference/**/*.md")
    text = "\n".join(page.read_text(encoding="utf-8") for page in pages)
    code = " ".join(span for _, span in re.findall(r"(```|`)(.+?)\1", text, re.S))
    # The reference leaves a route's parameters to openapi.json, and these keys to networkx.
    node_link = {"nodes", "id", "target"}
    pinned = [facts for owner, facts in RELEASED["facts"].items() if not owner.startswith("GET")]
    names = set(re.findall(r"--[\w-]+|[a-z]\w*|[A-Z]\w*", " ".join(pinned))) - node_link - {"needs"}
    for package in surface.PACKAGES:
        names.update(importlib.import_module(package).__all__)
    assert names - set(re.findall(r"--[\w-]+|\w+", code)) == set()
