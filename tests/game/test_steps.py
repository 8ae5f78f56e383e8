"""At a real table one act is one step, and a correction loses no bean."""

import json
import random
from collections import Counter

import pytest
from asking import Held, ask, in_pieces, play_in_the_terminal, table
from conftest import DATA
from family import act, random_table

from jabuka_solver import Solver
from jabuka_solver.game import load_position
from jabuka_solver.game.records import replay_real_game
from jabuka_solver.review.history import history_of
from jabuka_solver.solver import engine_of

STORED = DATA / "real-game-format-3.json"


@pytest.fixture(scope="module")
def solver():
    return Solver(engine="plain")


def seen(held):
    return held.view["position"], held.view["ending"]


def beans_in_sight(held):
    """By kind, the lettered beans of the pool and of the words."""
    tiles = [t for side in held.view["sides"] for word in side["words"] for t in word["tiles"]]
    return Counter(t["faces"][0] for t in tiles + held.view["pool"] if t["type"] != "blank")


def played(solver, beans, *calls, names=("Ann", "Ben")):
    held = Held(solver, names=names)
    held.do("type_beans", text=beans)
    for side, word in calls:
        if question := held.call(side, word):
            held.choose(question["plays"][0])
    return held


@pytest.mark.parametrize("seed", range(30))
def test_after_any_act_one_undo_gives_the_table_back(solver, seed):
    dice = random.Random(seed)
    held = random_table(solver, dice)
    tables = [seen(held)]
    for _ in range(45):
        record, move = held.answer["game"], act(held, dice)
        assert beans_in_sight(held).total() + held.view["face_down"] == 100, move
        if held.answer["game"] == record:
            assert seen(held) == tables[-1]
            continue
        tables.append(seen(held))
        held.do("undo")
        assert seen(held) == tables[-2], move
        held.do("redo")
        assert seen(held) == tables[-1], move
    assert len(tables) > 5
    assert [held.do("undo") and seen(held) for _ in tables[1:]] == tables[-2::-1]
    assert not held.view["can_undo"]
    assert [held.do("redo") and seen(held) for _ in tables[1:]] == tables[1:]


@pytest.mark.parametrize("seed", range(30))
def test_after_any_play_or_correction_every_bean_is_somewhere(solver, seed):
    """No word is typed in, so a bean leaves the table only when it is said not to be there."""
    dice = random.Random(seed)
    held = random_table(solver, dice)
    dealt, traceable = held.blanks, True
    for _ in range(60):
        beans, blanks = beans_in_sight(held), sum(held.blanks) + str(held.words).count("(")
        move = act(held, dice, leave_out=("together", "lift", "remove", "names"))
        if not (move["action"] == "change" or move.get("instead")):  # Those may give back a flip.
            assert not beans - beans_in_sight(held), move
        if move["action"] in ("give", "put_back"):
            assert beans_in_sight(held) == beans, move
        if move["action"] == "give":
            assert sum(held.blanks) + str(held.words).count("(") == blanks
        traceable = traceable and blanks_can_be_traced(held, sum(dealt))
        if traceable:
            assert all(now <= then for now, then in zip(held.blanks, dealt, strict=True)), move


def blanks_can_be_traced(held, dealt):
    """Not once a side claims a blank that it lacks, holds twin words, or may drop a taken blank."""
    last = [*held.answer["game"]["events"][-1:], {}][0]
    dropped = last.get("overruled") and last.get("from", "").count("(") > last["laid"].count("(")
    twins = any(words.count(word) > 1 for words in held.words for word in words if "(" in word)
    return not (dropped or twins or sum(held.blanks) + str(held.words).count("(") > dealt)


def test_a_blank_is_paid_for_by_the_side_that_used_it(solver):
    held = played(solver, "c t s", (0, "cat"), (1, "cats"))
    assert (held.words, held.blanks) == ([[], ["c(a)ts"]], [1, 2])
    held.send({"action": "correct", "side": 1, "from": "c(a)ts", "laid": "cats"})
    assert held.blanks == [2, 2]
    held.send({"action": "correct", "side": 1, "from": "cats", "laid": "(c)ats"})
    held.send({"action": "correct", "side": 1, "from": "(c)ats", "laid": "(c)at(s)"})
    assert held.blanks == [1, 1]
    held.send({"action": "give", "side": 0, "owner": 1, "from": "(c)at(s)"})
    assert held.blanks == [0, 2]
    held.send({"action": "put_back", "side": 0, "from": "(c)at(s)"})
    assert held.blanks == [2, 2]


def test_a_blank_that_is_marked_again_costs_the_same_side(solver):
    held = played(solver, "p i g s", (0, "pig"), (1, "pigs"))
    for old, new in [("pigs", "pi(g)s"), ("pi(g)s", "pigs")] * 2:
        held.send({"action": "correct", "side": 1, "from": old, "laid": new})
        assert held.blanks == [2 - new.count("("), 2]


def test_older_takes_are_given_back_one_by_one(solver):
    held = played(solver, "r a t s", (0, "rat"))
    first = seen(held)
    held.send({"action": "take", "side": 1, "laid": "star", "from": "rat", "owner": 0})
    second = seen(held)
    held.send({"action": "take", "side": 0, "laid": "sta(i)r", "from": "star", "owner": 1})
    for text, before in [("Give star back to Ben", second), ("Give rat back to Ann", first)]:
        [back] = held.view["giving_back"]
        held.send(back["move"])
        assert (back["text"], seen(held)) == (text, before)
    assert held.view["giving_back"] == []


def test_a_review_does_not_grade_a_play_that_was_withdrawn(solver):
    held = played(solver, "c a t s n u t z o o", (0, "nut"), (0, "zoo"), (1, "cat"))
    held.send({"action": "put_back", "side": 0, "from": "nut"})
    held.send({"action": "take", "side": 0, "laid": "cats", "from": "cat", "owner": 1})
    held.send(held.view["giving_back"][0]["move"])
    game = replay_real_game(held.answer["game"], engine_of(solver).bean_set)
    history = history_of(engine_of(solver), game)
    assert [[move.played.word for move in history.moves_of(side)] for side in (0, 1)] == [
        ["zoo"],
        ["cat"],
    ]


def test_a_blank_that_is_marked_on_a_shared_table_frees_its_bean_too(solver):
    held = table(solver, "?", mine="cat")
    held.send({"action": "correct", "side": 0, "from": "cat", "laid": "c(a)t"})
    assert (held.pool, held.blanks, held.view["face_down"]) == ("a", [0, 0], 97)


@pytest.mark.process
def test_resuming_in_the_terminal_leaves_a_file_with_waiting_moves_alone(solver, tmp_path):
    game = Held(solver, "practice", robot="beginner", seed=1).answer["game"]
    text = json.dumps(game | {"waiting": [{"action": "pass"}]})
    (path := tmp_path / "game.json").write_text(text)
    shown = play_in_the_terminal("\n/quit\n", "--resume", path)
    assert "Saved." in shown and str(path) not in shown
    assert path.read_text() == text


def test_a_word_that_is_given_away_keeps_its_past_and_comes_back_in_one_undo(solver):
    held = played(solver, "d o t", (0, "dot"), (1, "pot"))
    held.send({"action": "give", "side": 0, "owner": 1, "from": "pot"})
    assert (held.words, held.view["news"]) == ([["pot"], []], "Gave pot to Ann.")
    assert not held.call(1, "dot")["legal"]
    assert held.do("undo")["view"]["news"] == "Undone: Gave pot to Ann."
    assert held.words == [[], ["pot"]]


def test_marking_a_blank_is_one_step_and_frees_the_bean(solver):
    held = played(solver, "c a t", (0, "cat"))
    held.send({"action": "correct", "side": 0, "from": "cat", "laid": "c(a)t"})
    assert (held.words[0], held.pool, held.blanks) == (["c(a)t"], "a", [1, 2])
    assert held.view["news"] == (
        'The "a" of cat is a blank. Back in the pool: "a". Ann: 1 blank in hand.'
    )
    held.send({"action": "correct", "side": 0, "from": "c(a)t", "laid": "cat"})
    assert (held.words[0], held.pool, held.blanks) == (["cat"], "", [2, 2])
    held.do("undo")
    assert (held.words[0], held.pool, held.blanks) == (["c(a)t"], "a", [1, 2])


def test_a_correction_after_the_end_leaves_the_game_ended(solver):
    held = played(solver, "c a t", (0, "cat"))
    held.do("end")
    held.send({"action": "correct", "side": 0, "from": "cat", "laid": "c(a)t"})
    assert (held.view["result"], held.pool) == ("Ann wins!", "a")


@pytest.mark.parametrize("typed", [False, True])
def test_a_word_that_is_changed_to_a_double_takes_it_from_the_pool(solver, typed):
    held = table(solver, "nd", mine="pond") if typed else played(solver, "p o n d nd", (0, "pond"))
    face_down = held.view["face_down"]
    held.send({"action": "correct", "side": 0, "from": "pond", "laid": "po[nd]"})
    assert (held.words[0], held.pool, held.view["face_down"]) == (["po[nd]"], "d n", face_down)
    assert 'Out of the pool: "nd". Back in the pool: "n" and "d".' in held.view["news"]


def test_the_beans_of_a_typed_word_were_never_in_the_pool_and_do_not_go_there(solver):
    held = Held(solver)
    held.do("type_words", side=1, text="pond")
    held.send(
        {"action": "correct", "side": 1, "from": "pond", "laid": "po[nd]"},
        {"action": "give", "side": 0, "owner": 1, "from": "po[nd]"},
        {"action": "correct", "side": 0, "from": "po[nd]", "laid": "(p)o[nd]"},
    )
    assert (held.words[0], held.pool, held.view["face_down"]) == (["(p)o[nd]"], "", 98)
    assert held.blanks == [1, 2]
    held.do("undo")
    assert (held.words[0], held.blanks) == (["po[nd]"], [2, 2])


def test_a_word_that_is_removed_gives_back_its_beans_and_blanks(solver):
    held = played(solver, "a nd", (0, "sand"))
    held.send({"action": "put_back", "side": 0, "from": "(s)a[nd]"})
    assert (held.words[0], held.pool, held.blanks) == ([], "a nd", [2, 2])
    assert held.view["face_down"] == 98


def test_the_last_play_stands_until_a_change_is_chosen_and_undo_brings_it_back(solver):
    held = played(solver, "s a d p", (0, "sad"), (1, "sap"))
    before = held.answer["game"]
    assert held.do("change")["question"]["is_change"] and held.answer["game"] == before
    question = held.do("call", side=0, text="sap", instead=True)["question"]
    assert question["instead"] and held.answer["game"] == before
    held.choose(question["plays"][0])
    assert held.words[1] == [] and len(held.answer["game"]["events"]) == len(before["events"])
    assert held.do("undo")["view"]["news"] == "As it was: Ben took sad from Ann, and made sap."
    assert held.answer["game"]["events"] == before["events"] and held.view["can_change"]


def test_a_change_that_is_refused_leaves_the_play(solver):
    held = played(solver, "c a t", (0, "cat"))
    assert held.do("make", side=1, laid="dog", instead=True)["error"]
    assert held.words == [["cat"], []] and held.view["can_change"]


def test_a_sides_sheet_is_one_step_and_is_refused_whole(solver):
    held = Held(solver)
    parts = [{"action": "rename", "text": "Ann"}, {"action": "blanks", "side": 0, "number": 1}]
    assert held.do("together", parts=[*parts, {"action": "type_words", "text": "cat x"}])["error"]
    before = seen(held)
    assert before == seen(Held(solver))
    held.do("together", parts=[*parts, {"action": "type_words", "text": "cat dog"}])
    assert (held.view["sides"][0]["name"], held.words[0]) == ("Ann", ["cat", "dog"])
    assert held.do("undo") and seen(held) == before


@pytest.mark.parametrize(
    ("sides", "word", "blanks"),
    [
        (2, "cat", [2, 2, 2]),
        (2, "cats", [1, 2, 2]),
        (4, "cat", [1] * 5),
        (4, "cats", [1, 2, 2, 2, 0]),
    ],
)
def test_a_side_joins_after_the_first_bean_with_its_share_of_the_blanks(
    solver, sides, word, blanks
):
    held = played(solver, "c a t", (0, word), names=list("ABCD")[:sides])
    before = seen(held)
    held.do("names", names=list("ABCDE")[: sides + 1])
    assert held.blanks == blanks and not held.view["can_change"]
    assert held.do("undo") and seen(held) == before


def test_a_side_cannot_be_dropped_with_its_words(solver):
    held = played(solver, "c a t", (2, "cat"), names=["A", "B", "C"])
    assert "cannot leave" in held.do("names", names=["A", "B"])["error"]


def test_a_stored_game_of_format_3_opens_whole_and_its_steps_are_undone(solver):
    stored = json.loads(STORED.read_text())
    opened = ask(solver, "open", hex=STORED.read_bytes().hex())
    for key in ("format", "kind", "rules", "bean_set", "start", "events", "undo", "redo"):
        assert opened["game"][key] == stored[key]
    held = Held(solver, game=opened["game"])
    assert (held.words, held.pool) == ([[], ["c(a)t"], ["po[nd]"]], "a d d g n o s")
    held.send(*opened["waiting"])
    assert (held.words[0], held.pool) == (["gas"], "d d n o q")
    held = Held(solver, game=opened["game"])
    assert held.do("redo")["view"]["news"] == "Ann: 1 blank in hand."
    while held.view["can_undo"]:
        assert held.do("undo")["error"] is None
    assert seen(held) == seen(Held(solver, names=["Ann", "Ben"]))


def test_the_terminal_says_that_it_leaves_out_the_waiting_moves(jabuka):
    assert "2 more moves that only the page can make" in jabuka("solve", "--position", STORED).err
    assert load_position(STORED, Solver(quiet=True))[0].names == ("Ann", "Ben", "Cy")


def test_a_review_passes_over_corrections_and_a_play_that_was_changed(solver):
    game = json.loads(STORED.read_text())
    review = in_pieces(lambda q, **details: ask(solver, q, **details), game=game, side=1)
    assert review["graded"] and review["moves"] >= 1


@pytest.mark.parametrize("waiting", [[{"action": 3}], [{"begin": {"waiting": 1}}], [{}], [1]])
def test_a_file_with_damaged_waiting_moves_is_refused(solver, waiting):
    text = json.dumps(json.loads(STORED.read_text()) | {"waiting": waiting})
    assert "waiting" in ask(solver, "open", status=400, hex=text.encode().hex())["error"]


@pytest.mark.parametrize(
    "edit",
    [
        {"drop": 999},
        {"events": [{"action": "make", "side": 0, "laid": "zzz"}]},
        {
            "start": {
                "sides": [{"name": "A", "blanks": 0}] * 2,
                "pool": "",
                "face_down": 0,
                "laid": [],
            }
        },
    ],
)
def test_a_stored_step_that_does_not_fit_changes_nothing(solver, edit):
    held = Held(solver, game=json.loads(STORED.read_text()) | {"undo": [edit]})
    before = held.answer["game"]
    assert held.do("undo")["error"] and held.answer["game"] == before
