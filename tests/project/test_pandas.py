"""The library's rows, loaded into pandas as the docs say."""

import pprint

import numpy as np
import pandas as pd
import pytest
from conftest import TOY
from pandas.api.types import infer_dtype

from jabuka_solver import NotationError, OptionError, Solver


@pytest.fixture(scope="module")
def solver():
    return Solver(TOY, engine="plain")


def types(frame):
    return {name: infer_dtype(column) for name, column in frame.items()}


def test_words(solver):
    frame = pd.DataFrame(solver.word_rows())
    assert types(frame) == {
        "word": "string",
        "vocab": "string",
        "familiarity": "integer",
        "adult": "boolean",
    }
    assert list(frame.word) == solver.words() == sorted(TOY)


def test_beans(solver):
    frame = pd.DataFrame(solver.beans()).set_index("bean")
    assert frame.groupby("double")["count"].sum().to_dict() == {False: 91, True: 9}
    assert frame.loc["d/p"].tolist() == [["d", "p"], False, 6, True, "chart"]


def test_plays_have_a_column_for_each_attribute(solver):
    plays = solver.solve("s a nd ?", theirs="dot", mine="sad")
    frame = pd.DataFrame(plays)
    assert " ".join(frame) == "action word laid source beans blanks swing vocab added twists"
    assert types(frame[["word", "swing"]]) == {"word": "string", "swing": "integer"}
    for name in ("action", "word", "laid", "source", "swing", "added", "twists"):
        assert list(frame[name]) == [getattr(play, name) for play in plays]
    assert pd.DataFrame(plays[:2]).equals(frame[:2])
    assert list(pd.DataFrame(solver.twists("dot")).word) == ["pot"]
    assert pd.DataFrame(solver.solve("")).empty


def test_a_play_is_still_one_value_elsewhere(solver):
    plays = solver.solve("s a nd")
    assert list(np.array(plays)) == list(pd.Series(list(plays))) == list(plays)
    assert pprint.pformat(plays[0], width=1) == repr(plays[0])


def test_stealable_rows(solver):
    found = types(pd.DataFrame(solver.stealable()).convert_dtypes())
    assert {name for name in found if found[name] != "integer"} == {
        *("word", "laid", "vocab", "in_bag", "example")
    }
    assert (found["in_bag"], found["example"]) == ("boolean", "string")


def test_tips(solver):
    tips = solver.advise("s a nd", theirs="pond", face_down=0).tips
    frame = pd.DataFrame(tips)
    assert " ".join(frame) == "play owner gain threat win_chance reason"
    assert list(frame.play) == [tip.play for tip in tips]
    flat = pd.DataFrame(tip.to_dict() for tip in tips)
    assert types(flat[["laid", "swing", "gain", "win_chance"]]) == {
        "laid": "string",
        "swing": "integer",
        "gain": "floating",
        "win_chance": "floating",
    }


@pytest.mark.parametrize(
    "call",
    [
        lambda solver, frame: solver.count_makeable(frame),
        lambda solver, frame: solver.batch(frame, count=True),
        lambda solver, frame: solver.stealable(frame),
        lambda solver, frame: solver.makeable(frame),
        lambda solver, frame: solver.solve("s", theirs=frame),
        lambda _, frame: Solver(frame),
        lambda _, frame: Solver(["sand"], deny=frame),
    ],
)
def test_a_whole_frame_is_not_read_as_the_names_of_its_columns(call):
    solver, frame = Solver(["sand", "word"]), pd.DataFrame({"word": ["sand"]})
    with pytest.raises(OptionError, match=r"whole DataFrame.*one column"):
        call(solver, frame)
    call(solver, frame["word"])


@pytest.mark.parametrize("dtype", [object, "string"])
def test_a_missing_value_is_called_so(dtype):
    solver, column = Solver(["sand"]), pd.Series(["sand", None], dtype=dtype)
    for call in (solver.count_makeable, solver.stealable):
        with pytest.raises(NotationError, match="a value is missing"):
            call(column)
