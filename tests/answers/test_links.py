"""A shared link opens the same table."""

import random
from urllib.parse import parse_qs, urlencode

import pytest
from asking import Held, ask
from family import act, random_table

from jabuka_solver import Solver

OWN_RULES = {"min_length": 5, "ends_only": True, "no_plurals": True}


@pytest.fixture(scope="module")
def solver():
    return Solver(engine="plain")


def link(query):
    return parse_qs(query, keep_blank_values=True)


def shown(view):
    laid = sorted(view["position"]["laid"], key=lambda word: word["owner"])
    return laid, [view[key] for key in ("sides", "pool", "face_down", "rules", "result")]


@pytest.mark.parametrize("seed", range(20))
def test_a_link_to_any_table_opens_the_same_table(solver, seed):
    dice = random.Random(seed)
    held = random_table(solver, dice)
    for _ in range(45):
        act(held, dice)
        query = urlencode([tuple(pair) for pair in held.view["link"]])
        opened = Held(solver, link=link(query), rules=OWN_RULES)
        assert shown(opened.view) == shown(held.view), query


def test_a_typed_link_keeps_the_players_rules_unless_it_names_one(solver):
    view = Held(solver, link=link("beans=s&no_plurals=0&face_down=7"), rules=OWN_RULES).view
    assert (view["rules"], view["face_down"]) == (OWN_RULES | {"no_plurals": False}, 7)


def test_a_link_may_end_a_sentence(solver):
    assert Held(solver, link=link("beans=s&their_blanks=1).")).blanks == [0, 1]


def test_a_link_that_is_cut_short_anywhere_opens_no_other_table(solver):
    query = "beans=s&side=Ann&words=ponds.pond&blanks=2&side=Bo&words=&blanks=1&face_down=9"
    assert Held(solver, link=link(query)).words == [["ponds"], []]
    for end in range(query.index("Ann"), len(query)):
        assert "cut short" in ask(solver, "table", status=400, link=link(query[:end]))["error"]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("beans=s&their_blanks=two", 'their_blanks must be a whole number, not "two"'),
        ("beans=s&min_length=1", "Min_length"),
        ("side=A&words=&blanks=1&face_down=1", "2 to 8 sides"),
        ("side=A&words=&blanks=1&side=a&words=&blanks=1&face_down=1", "same name"),
        ("side=A&words=&blanks=9&side=B&words=&blanks=1&face_down=1", "limit of 8"),
        ("mine=cat&side=A&words=&blanks=1&side=B&words=&blanks=1&face_down=1", "none of its sides"),
    ],
)
def test_a_link_with_a_slip_is_refused_by_its_cause(solver, query, cause):
    assert cause in ask(solver, "table", status=400, link=link(query))["error"]
