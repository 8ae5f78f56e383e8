"""Slips in a stored game or position: none changes the answer in silence."""

import copy
import functools
import json
import operator

import pytest
from conftest import DATA, TOY

from jabuka_solver import RecordError, Solver
from jabuka_solver.game import load_game, load_position, save

FILES = ["position", "game", "game-from-position"]


def stored(name):
    return json.loads((DATA / f"{name}-format-1.json").read_text())


def places(value, path=()):
    """The path to each value, with the first and the last entry for a list."""
    yield path, value
    if isinstance(value, list) and value:
        for key in sorted({0, len(value) - 1}):
            yield from places(value[key], (*path, key))
    elif isinstance(value, dict) and path != ("notes",):
        for key in value:
            yield from places(value[key], (*path, key))


def with_value(data, path, value):
    data = copy.deepcopy(data)
    functools.reduce(operator.getitem, path[:-1], data)[path[-1]] = value
    return data


@pytest.fixture
def opened(tmp_path, capsys):
    solver = Solver(TOY, engine="plain")

    def open_file(data):
        (tmp_path / "f.json").write_text(data if isinstance(data, str) else json.dumps(data))
        capsys.readouterr()
        return load_position(tmp_path / "f.json", solver)[0], capsys.readouterr().err

    return open_file


@pytest.mark.parametrize("name", FILES)
def test_an_unknown_key_at_any_depth_is_named_and_the_file_opens(opened, name):
    position, usual_notes = opened(data := stored(name))
    assert "unknown key" not in usual_notes
    for path, value in places(data):
        if isinstance(value, dict) and path != ("notes",):
            again, notes = opened(with_value(data, (*path, "zebra"), 1))
            assert again == position and notes.count('unknown key "zebra"') == 1, path


def test_what_is_saved_has_no_unknown_key(tmp_path, capsys):
    game = load_game(DATA / "game-from-position-format-1.json", solver := Solver(TOY))
    game.notes["anything"] = {"at": "all"}
    for position_only in (False, True):
        save(game, tmp_path / "f.json", position_only=position_only)
        load_position(tmp_path / "f.json", solver)
    assert "unknown key" not in capsys.readouterr().err


@pytest.mark.parametrize(
    ("path", "value", "note"),
    [
        (["rule"], {"no_plurals": True}, '"rule", which is ignored. Did you mean "rules"?'),
        (["RULES"], {}, 'Did you mean "rules"?'),
        (["rules"], {"no-plural": True}, 'in "rules", which is ignored. Did you mean "no_plurals"'),
        (["laid", 2, "pasts"], ["fuzz"], '"pasts" in entry 3 of "laid"'),
        (["set"], "our bag", "the standard beans apply"),
    ],
)
def test_the_command_names_the_slip_and_what_was_meant(jabuka, tmp_path, path, value, note):
    (tmp_path / "p.json").write_text(json.dumps(with_value(stored("position"), path, value)))
    ran = jabuka("solve", "--position", tmp_path / "p.json", "--words", DATA / "toy.txt")
    assert ran.status == 0 and note in ran.err


def test_a_built_in_set_needs_only_its_name(tmp_path):
    (tmp_path / "p.json").write_text(json.dumps(stored("position") | {"set": "printed"}))
    assert len(load_position(tmp_path / "p.json", Solver(TOY))[1].beans()) == 28


def test_a_repeated_key_is_named(opened):
    position, notes = opened(json.dumps(stored("position"))[:-1] + ', "pool": "t"}')
    assert position.pool == ("t",) and 'repeats the key "pool"' in notes


def test_many_slips_make_few_notes(opened):
    _, notes = opened(stored("position") | {f"\x1b{number}": 0 for number in range(5000)})
    assert len(notes.splitlines()) == 11 and "\x1b" not in notes


def test_a_missing_key_is_named_with_its_near_miss(opened):
    with pytest.raises(RecordError, match=r"""'owner' is missing in entry 1 of "laid".*"Owner\""""):
        opened(stored("position") | {"laid": [{"laid": "dot", "Owner": 1}]})


@pytest.mark.parametrize("name", FILES)
def test_a_wrong_type_anywhere_is_named_with_its_key(opened, name):
    data = stored(name)
    for path, value in list(places(data))[1:]:
        key = [step for step in path if isinstance(step, str)][-1]
        for wrong in ("dot", 1, 1.5, True, ["dot"], {"dot": 1}):
            # Nothing reads the list's count, so a file opens whatever it holds.
            if type(wrong) is not type(value) and list(path) != ["words", "count"]:
                with pytest.raises(RecordError, match=f'"{key}".* must be'):
                    opened(with_value(data, path, wrong))


@pytest.mark.parametrize("name", FILES)
def test_an_odd_value_anywhere_opens_or_gets_our_own_error(opened, name):
    data, refused = stored(name), 0
    for path, _ in list(places(data))[1:]:
        for odd in (None, "", "\ud800\x1b", "agree", "take", -1, 0, 7, 10**30, [], {}):
            try:
                opened(with_value(data, path, odd))
            except RecordError as error:
                refused += 1
                assert str(error).isprintable() and "None" not in str(error), (path, odd)
    assert refused > 100


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it is empty"),
        ('{"format": 1,\n "kind": “position”}', "line 2, column 10"),
        ("[" * 100_000, "nested too deeply"),
        ("9" * 5000, "thousands of digits"),
        (
            json.dumps(stored("position") | {"laid": ["dot"]}),
            'entry 1 of "laid" must be an object such as {"laid": "dot", "owner": 1}, not "dot"',
        ),
        (json.dumps(stored("position")).replace("right", r"ri\tght"), r'not "ri\\tght"'),
    ],
    ids=["empty", "curled quotes", "deep", "long number", "bare word", "name"],
)
def test_a_file_that_cannot_be_read_says_why(opened, text, cause):
    with pytest.raises(RecordError, match=cause):
        opened(text)


def test_a_stored_past_spelling_is_barred_in_capitals(tmp_path):
    def takes(past):
        data = stored("position") | {"laid": [{"laid": "dot", "owner": 1, "past": past}]}
        (tmp_path / "p.json").write_text(json.dumps(data))
        position, solver = load_position(tmp_path / "p.json", Solver(["stop"], engine="plain"))
        return [play.word for play in solver.solve(position)]

    assert (takes([]), takes(["STOP"])) == (["stop"], [])
