"""The guided game's script, on pages with any words, beans and house rules."""

import pytest
from asking import ask
from conftest import DATA, TOY

from jabuka_solver import Solver
from jabuka_solver.answers.questions import setup


@pytest.fixture(scope="module")
def solver():
    return Solver(engine="plain")


def played_through(solver):
    steps = [setup(solver, site=False)["guided"]]
    while (last := steps[-1])["button"]:
        if last["word"]:
            steps.append(ask(solver, "guided", step=last["step"], text=last["word"]["word"]))
        else:
            steps.append(ask(solver, "guided", step=last["step"] + 1))
        assert steps[-1]["step"] == last["step"] + 1
    return steps


def test_it_has_a_make_a_twist_a_take_a_double_a_blank_a_flip_and_the_shout(solver):
    steps = played_through(solver)
    tiles = {step["word"]["word"]: step["word"]["tiles"] for step in steps if step["word"]}
    assert tiles["pig"][0]["from"] == "d"
    assert [tile["added"] for tile in tiles["farm"]] == [True, False, False, False]
    assert [step["button"] for step in steps[-4:]] == ["Flip", "Next", "JABUKA!", None]
    end = steps[-1]["view"]
    you, robot = ([word["laid"] for word in side["words"]] for side in end["sides"])
    assert (you, robot) == (["cat", "pig", "farm", "ha[nd]", "(z)oo", "sun"], [])
    assert (end["ending"], end["winners"]) == ("jabuka", [0])
    assert all(solver.check(word).legal for word in tiles)


def test_it_is_short_and_says_one_sentence_at_a_time(solver):
    said = [step["say"] for step in played_through(solver)]
    assert all(len(text.split()) <= 12 and ". " not in text for text in said)
    assert len(" ".join(said).split()) <= 120


@pytest.mark.parametrize(
    ("text", "cheer"),
    [
        ("act", '"act" works too, but try this one!'),
        ("bubbles", "Good word, but try this one!"),
        *((text, "Not quite!") for text in ("ct", "cta", "c a", "c4t", "", "c" * 500)),
    ],
)
def test_another_word_gets_a_kind_answer_and_changes_nothing(solver, text, cheer):
    before, after = ask(solver, "guided", step=0), ask(solver, "guided", step=0, text=text)
    assert after == before | {"cheer": cheer, "again": True, "say": "Tap c, a and t."}


def test_a_phones_capital_and_full_stop_do_no_harm(solver):
    assert ask(solver, "guided", step=0, text="Cat.")["step"] == 1


@pytest.mark.parametrize(
    "options",
    [{"words": TOY}, {"bean_set": "printed"}, {"min_length": 5, "no_plurals": True}],
    ids=["words", "beans", "rules"],
)
def test_it_is_the_same_game_on_another_page(solver, options):
    other = Solver(**{"words": TOY, "engine": "plain"} | options)
    ours, theirs = (played_through(each)[-1]["view"]["position"] for each in (solver, other))
    assert ours == theirs


def test_it_is_not_offered_with_beans_that_cannot_play_it():
    odd = Solver(TOY, bean_set=DATA / "odd-set.toml", engine="plain")
    assert setup(odd, site=False)["guided"] is None


def test_a_step_that_it_lacks_is_refused(solver):
    assert "Start it again" in ask(solver, "guided", status=400, step=99)["error"]
