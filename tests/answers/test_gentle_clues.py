"""A gentle clue keeps its word for as long as that play is open, and is never grim."""

import pytest
from asking import table

from jabuka_solver import Solver

WORDS = ["cat", "dog", "fish", "hand", "cats"]


@pytest.fixture(scope="module")
def solver():
    return Solver(WORDS, engine="plain")


def gently(held, side=0, **details):
    return held.about("tips", side=side, reach="child", gentle=True, **details)


def keep_of(held, word):
    return next(card["keep"] for card in gently(held)["plays"] if card["word"] == word)


def first_kept(held, keep, **details):
    advice = gently(held, keep=keep, **details)
    return advice["plays"][0]["laid"] if advice["kept"] else None


def test_it_keeps_its_word_when_a_better_one_turns_up(solver):
    held = table(solver, "d o g")
    keep = keep_of(held, "dog")
    held.do("type_beans", text="f i s h")
    assert gently(held)["plays"][0]["word"] == "fish"
    assert [card["word"] for card in gently(held, keep=keep)["plays"]] == ["dog", "fish"]


def test_it_outlasts_another_play_but_not_the_loss_of_its_beans(solver):
    held = table(solver, "d o g f i s h")
    keep = keep_of(held, "dog")
    held.call(1, "fish")
    assert first_kept(held, keep) == "dog"
    assert first_kept(held, keep, side=1) is None
    held.do("remove", bean="g")
    assert first_kept(held, keep) is None


def test_it_ends_once_it_is_played_though_the_pool_has_the_word_again(solver):
    held = table(solver, "d o g d o g")
    keep = keep_of(held, "dog")
    held.call(0, "dog")
    assert first_kept(held, keep) is None


def test_it_goes_on_in_other_beans_but_not_with_a_blank(solver):
    held = table(solver, "h a n d nd ?")
    keep = keep_of(held, "hand")
    keep["move"]["laid"] = "ha[nd]"
    held.do("remove", bean="nd")
    assert first_kept(held, keep) == "hand"
    held.do("remove", bean="h")
    assert first_kept(held, keep) is None


@pytest.mark.parametrize("face_down", [40, 0])
def test_a_childs_tips_and_clues_have_no_grim_word(face_down):
    solver = Solver(["kill", "kills", "skill"], engine="plain")
    held = table(solver, "s", theirs="kill")
    held.do("face_down", number=face_down)

    def words(**details):
        return {card["word"] for card in held.about("tips", side=0, **details)["plays"]}

    assert words(reach="child", gentle=True) == words(reach="child", limit=9) == {"skill"}
    assert words(reach="family", limit=9) == {"skill", "kills"}
    advice = solver.advise("s", theirs=["kill"], reach="child", face_down=face_down)
    assert [tip.play.word for tip in advice.tips] == ["skill"]


def test_it_ends_if_it_would_lose_after_the_final_flip(solver):
    held = table(solver, "d o g s", theirs="cat quiz", mine="jam")
    keep = keep_of(held, "cats") | {"move": {"action": "make", "side": 0, "laid": "dog"}}
    assert first_kept(held, keep) == "dog"
    held.do("face_down", number=0)
    assert first_kept(held, keep) is None
