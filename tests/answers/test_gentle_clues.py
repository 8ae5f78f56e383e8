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


def test_where_waiting_is_better_it_says_only_that(solver):
    held = table(solver, "q ? ?", mine="cat", their_blanks=2)
    held.do("face_down", number=60)
    assert held.about("tips", side=0, reach="child")["plays"][0]["laid"] == "cat(s)"
    advice = gently(held)
    assert (advice["heading"], advice["plays"]) == ("No easy play helps. Ask for a flip.", [])
    assert 'Tap "Flip"' in gently(held, practice=True)["heading"]


def test_a_clue_that_is_kept_is_not_told_to_wait(solver):
    held = table(solver, "q ? ?", mine="cat", their_blanks=2)
    held.do("face_down", number=60)
    [move] = held.about("tips", side=0, reach="child")["plays"][0]["moves"]
    advice = gently(held, keep={"move": move, "times": 0})
    assert advice["kept"] and advice["heading"] is None


@pytest.mark.parametrize("gentle", [True, False])
@pytest.mark.parametrize(("mine", "theirs"), [("quiz", "jam"), ("jam", "quiz"), ("jam", "zip")])
def test_a_practice_game_with_no_play_left_names_its_button(solver, gentle, mine, theirs):
    held = table(solver, "x", mine=mine, theirs=theirs)
    held.do("face_down", number=0)
    asked = {"side": 0, "reach": "child", "gentle": gentle}
    assert 'Tap "No play left"' in held.about("tips", practice=True, **asked)["heading"]
    assert "Tap" not in held.about("tips", **asked)["heading"]


def test_a_letter_is_quoted_and_a_take_says_when_its_beans_change_places():
    solver = Solver(["dinner", "lid", "cats"], engine="plain")
    held = table(solver, "i l i d s", theirs="under cat")
    cards = {card["word"]: card for card in held.about("tips", side=0, limit=9)["plays"]}
    assert cards["lid"]["clues"][1] == 'It has 3 letters, and begins with "l".'
    assert cards["dinner"]["how"].endswith('add "i", twist "u" to "n", rearrange its beans.')
    assert cards["dinner"]["clues"][1].endswith("You will need to twist and rearrange.")
    assert "rearrange" not in cards["cats"]["how"] + cards["cats"]["clues"][1]


def test_a_clue_is_no_slang():
    held = table(Solver(["gotta", "fish"], engine="plain"), "g o t t a f i s h")
    assert [card["word"] for card in gently(held)["plays"]] == ["fish"]


def test_a_threat_in_a_childs_tip_is_not_named_if_it_is_grim():
    held = table(Solver(["ill", "kill"], engine="plain"), "i l l k")

    def why(reach):
        cards = held.about("tips", side=0, reach=reach, limit=9)["plays"]
        return next(card["why"] for card in cards if card["laid"] == "ill")

    assert "kill" in why("family")
    assert "They can take it" in why("child") and "kill" not in why("child")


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
