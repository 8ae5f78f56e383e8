"""The page's other questions: tips, plays, the judge, Explore, practice games and files."""

import json
import re
from pathlib import Path

import pytest
from asking import Held, ask, play_in_the_terminal, table
from conftest import TOY
from hypothesis import given
from hypothesis import strategies as st

from jabuka_solver import Position, Solver
from jabuka_solver.answers.questions import QUESTIONS, reply, setup
from jabuka_solver.game import Game, load_game, load_position, save
from jabuka_solver.game.records import game_record, replay
from jabuka_solver.solver import engine_of

DATA = Path(__file__).parents[1] / "data"


@pytest.fixture(scope="module")
def solver():
    return Solver(engine="plain")


def practice_from(solver, mode="relaxed", **position):
    game = Game(solver, position=Position.parse(**position), names=["you", "beginner"])
    robot = {"name": "beginner", "vocab": "common", "reaction": 40, "built_in": True}
    game.notes = {"mode": mode, "robots": [robot]}
    return Held(solver, "practice", game=game_record(game))


def test_even_the_plain_search_thinks(solver):
    tips = table(solver, "s", theirs="cat").about("tips", side=0, think=True)
    assert re.match(r"Wins .*% of games", tips["plays"][0]["why"])
    assert "master" in setup(solver, site=True)["robots"]
    assert Held(solver, "practice", robot="master").view["robot_thinks"]
    assert not Held(solver, "practice", robot="expert").view["robot_thinks"]


@pytest.mark.parametrize("seed", range(4))
def test_the_tips_are_the_advice_in_plain_words_and_each_plays_exactly(solver, seed):
    held = Held(solver, "practice", seed=seed)
    while held.view["phase"] == "playing":
        position = replay(held.answer["game"], engine_of(solver)).position
        tips = held.about("tips", side=0, limit=10)["plays"]
        advised = solver.advise(position).tips
        assert [tip["laid"] for tip in tips] == [str(tip.play.laid) for tip in advised]
        for tip in tips:
            text = " ".join([tip["how"], tip["why"], *tip["clues"]])
            assert not re.search(r"[\[\]();→]|reach|expose|None", text), text
        count = len(held.answer["game"]["events"])
        if tips:
            held.send(*tips[-1]["moves"])
            assert held.answer["game"]["events"][count] == tips[-1]["moves"][0]
        else:
            held.do("pass")


def test_a_hint_that_extends_a_word_is_not_played_as_a_make(solver):
    held = practice_from(solver, beans="a b a e s s c ? ?", mine="abacus")
    [hint] = held.about("plays", side=0, search="abacuses", action="extend")["plays"]
    held.send(*hint["moves"])
    assert held.answer["game"]["events"][0]["action"] == "extend" and held.blanks[0] == 2


@pytest.mark.parametrize("question", ["tips", "plays"])
def test_after_the_final_flip_winning_plays_lead_and_losing_ones_are_marked(solver, question):
    held = table(solver, "s d o g", theirs="cat quiz")
    held.do("face_down", number=0)
    plays = held.about(question, side=0, limit=200)["plays"]
    wins = ["wins the game" in play["why"] for play in plays]
    assert wins == sorted(wins, reverse=True) and set(wins) == {True, False}
    assert [play["tone"] == "good" for play in plays] == wins


def test_the_reach_and_the_house_rules_decide_the_tips(solver):
    def words(rules=None, **asked):
        held = table(solver, "s l y", theirs="quick cat", rules=rules)
        return {play["word"] for play in held.about("tips", side=0, limit=99, **asked)["plays"]}

    assert {"quickly", "cats"} <= words()
    assert "quickly" not in words(reach="child") and "cats" not in words({"no_plurals": True})


def gentle_words(held):
    return [
        card["word"] for card in held.about("tips", side=0, reach="child", gentle=True)["plays"]
    ]


def test_gentle_leads_with_the_best_play_that_a_child_may_well_find(solver):
    held = table(solver, "a n s t y", mine="dog", theirs="house train")
    held.do("face_down", number=3)
    words = gentle_words(held)
    assert set(words[:2]) == {"houses", "trains"} and "chosen" not in words
    words = gentle_words(table(solver, "s b u ng", theirs="apron vowel mint"))
    assert words[0] == "aprons"


def test_gentle_offers_a_word_to_finish_a_lost_game_and_says_that_it_does_not_win():
    held = table(Solver(["fog"], engine="plain"), "f o g", theirs="quickly jumping")
    held.do("face_down", number=0)
    assert gentle_words(held) == ["fog"]
    heading = held.about("tips", side=0, reach="child", gentle=True)["heading"]
    assert heading == "No easy play wins the game, but you can finish with a word."


def test_a_search_finds_every_play_with_its_letters_or_on_its_word(solver):
    held = table(solver, "s e r l o", theirs="cat", mine="pin")
    every = Solver(vocab="full", engine="plain").solve("s e r l o", theirs="cat", mine="pin")
    found = held.about("plays", side=0, search=" OL ", limit=200)
    assert [play["laid"] for play in found["plays"]] == [
        str(p.laid) for p in every if "ol" in p.word
    ]
    assert found["total"] == len(found["plays"]) > 5 and not found["more"]
    on_pin = held.about("plays", side=0, search="pin", action="extend", limit=200)["plays"]
    assert {"spin", "plain"} & {play["word"] for play in on_pin} == {"spin"}


def test_the_judge_counts_the_blanks_of_whoever_called(solver):
    held = table(solver, "s", mine="cat", their_blanks=2)
    assert held.about("judge", word="coats", side=1)["plays"][0]["laid"] == "c(o)ats"
    assert not held.about("judge", word="coats", side=0)["legal"]


def test_nobody_takes_their_own_word(solver):
    held, claim = table(solver, mine="sad"), {"word": "sap", "from": "sad", "owner": 0}
    assert "may not twist your own word" in held.about("judge", side=0, **claim)["reason"]
    assert held.about("judge", side=1, **claim)["legal"]


@pytest.mark.parametrize("word", ["shit", "don’t", "pon(d", "two words", "", "é"])
def test_the_page_never_speaks_of_options_or_code_points(solver, word):
    view = table(solver).view
    asked = {"position": view["position"], "rules": {}, "word": word}
    answer = json.loads(reply(solver, "judge", json.dumps(asked)).text)
    text = answer.get("error") or answer["reason"]
    assert re.fullmatch(r'[A-Z"].*\.', text) and not re.search(r"--|U\+|jabuka|p-o-n", text)


def test_explore_counts_a_blank_and_marks_the_safest_way(solver):
    ways = {way["laid"]: way for way in ask(solver, "explore", word="pon(d)")["ways"]}
    assert (ways["pond"]["close_takes"], ways["pon(d)"]["close_takes"]) == (134, 1793)
    assert [laid for laid, way in ways.items() if way["safest"]] == ["[po][nd]"]


@pytest.mark.parametrize("word", ["putts", "funny", "quiz", "pon(d)", "[po][nd]", "pens"])
def test_explore_lists_real_takes_however_many_beans_they_add(solver, word):
    takes = ask(solver, "explore", word=word)["takes"]
    assert len(takes) == 30 and "penis" not in [take["word"] for take in takes]
    for take in takes:
        pool = [tile["face"] for tile in take["tiles"] if tile["added"]]
        assert solver.check(take["laid"], pool, take=word).legal


def test_a_practice_move_that_is_sent_twice_has_one_outcome(solver):
    record, move = Held(solver, "practice", seed=3).answer["game"], {"action": "pass"}
    first, second = (ask(solver, "practice", game=record, moves=[move]) for _ in range(2))
    assert first == second and first["view"]["news"].count("Flipped") == 1


def test_in_a_race_the_robot_calls_only_when_its_time_is_up(solver):
    held = Held(solver, "practice", seed=1, race=True, robot="greedy")
    held.send(*held.about("tips", side=0)["plays"][0]["moves"])
    assert held.words[1] == [] and 6 <= held.view["robot_seconds"] <= 18
    assert held.do("time_up")["view"]["news"].startswith("Greedy ")
    assert "no undo" in held.do("undo")["error"]


@pytest.mark.parametrize("mode", ["relaxed", "race"])
def test_a_practice_call_asks_before_it_spends_a_blank(solver, mode):
    held = practice_from(solver, mode, beans="a t ?")
    assert held.call(0, "cat")["blanks"] and held.blanks[0] == 1


def test_a_tie_break_is_played_from_the_drawn_beans(solver):
    held = practice_from(solver, mine="quiz", theirs="jazz", face_down=0)
    held.do("pass")
    assert held.view["phase"] == "tie_break" and len(held.view["pool"]) == 10
    assert held.do("call", text="zzq")["error"] == '"zzq" is not in the word list.'
    assert held.do("pass")["view"]["result"] == "Beginner wins!"


def test_a_practice_game_goes_on_in_the_terminal_and_comes_back(solver, tmp_path):
    held = Held(solver, "practice", seed=2, robot="beginner")
    held.do("pass")
    (path := tmp_path / "game.json").write_text(json.dumps(held.answer["game"]))
    play_in_the_terminal("\n/quit\n", "--resume", path)
    opened = ask(solver, "open", hex=path.read_bytes().hex())
    assert (opened["view"], opened["notes"]) == ("practice", [])
    events = load_game(path).events
    assert Held(solver, "practice", game=opened["game"]).view["moves"] == len(events)
    assert [event.action for event in events].count("agree") == 4


@pytest.mark.parametrize("name", ["game", "game-from-position", "position"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_files_of_format_1_open_on_the_page(name, encoding):
    path = DATA / f"{name}-format-1.json"
    position, its_solver = load_position(path, Solver(TOY if "from" in name else None))
    opened = ask(its_solver, "open", hex=path.read_text().encode(encoding).hex())
    held = Held(its_solver, opened["view"], game=opened["game"])
    assert held.view["position"]["pool"].split() == list(position.pool)
    assert [side["score"] for side in held.view["sides"]] == position.scores


@pytest.mark.parametrize(("seed", "notes"), [(2**60, {}), (1, {"time": float("nan")})])
def test_a_game_that_a_browser_would_change_is_refused(solver, tmp_path, seed, notes):
    game = Game(solver, seed=seed)
    game.notes = notes
    save(game, path := tmp_path / "game.json")
    assert (
        "cannot be opened" in ask(solver, "open", status=400, hex=path.read_bytes().hex())["error"]
    )


def test_a_take_that_brings_a_tie_break_says_whose_word_it_was(solver):
    held = practice_from(solver, beans="s", mine="cat zzzz", face_down=0)
    held.answer["game"]["notes"]["robots"][0] |= {"name": "greedy", "vocab": "standard"}
    assert held.do("pass")["view"]["news"].startswith("Beginner took cat from you, and made")


def test_a_game_with_other_beans_is_refused_by_their_name(solver, tmp_path):
    rows = [row for row in solver.beans() if not row["double"]]
    save(Game(Solver(["cat"], bean_set=rows)), path := tmp_path / "game.json")
    path.write_text(
        json.dumps(
            {k: v for k, v in json.loads(path.read_text()).items() if k not in ("words", "lists")}
        )
    )
    assert "set rows" in ask(solver, "open", status=400, hex=path.read_bytes().hex())["error"]


_VALUES = st.one_of(
    st.integers(-1, 9),
    st.booleans(),
    st.none(),
    st.sampled_from(["cat", "po[nd]", "a", "nd", "", "?", "zz(z)", "é", "take", "child", "ab"]),
)
_ACTIONS = "flip remove make take extend put lift blanks face_down end call change type_beans"
_MOVES = st.fixed_dictionaries(
    {"action": st.sampled_from(f"{_ACTIONS} type_words undo redo rename rules pass".split())},
    optional={
        "side": st.integers(0, 2),
        "owner": st.integers(0, 2),
        "number": st.integers(0, 9),
        "overruled": st.booleans(),
        **dict.fromkeys(
            ["laid", "from", "text", "bean"], st.sampled_from(["cat", "cats", "s", ""])
        ),
    },
)


@given(st.sampled_from(list(QUESTIONS)), st.data())
def test_no_question_raises(solver, question, data):
    keys = QUESTIONS[question][0]
    held = practice_from(solver, beans="s", theirs="cat") if question == "practice" else None
    held = held or table(solver, "s c a t", theirs="cat")
    sound = held.view | {"game": held.answer["game"], "side": 0, "word": "cats", "hex": "7b"}
    asked = {key: sound[key] for key in keys.required | keys.optional if key in sound}
    asked["moves"] = data.draw(st.lists(_MOVES, max_size=3))
    odd_keys = st.sampled_from(list(keys.required | keys.optional))
    asked |= data.draw(st.dictionaries(odd_keys, _VALUES, max_size=2))
    assert reply(solver, question, json.dumps(asked)).status in (200, 400)
