"""One `Position`, for the solver, the referee and a robot. And copies of all that holds one."""

import copy
import pickle
import random
from collections import Counter
from itertools import product

import brute
import pytest
from conftest import TOY

from jabuka_solver import JabukaError, LaidWord, OptionError, Position, Solver, TableWord
from jabuka_solver.game import ROBOTS, Game, Turn, load_game, play_out, save

COPIES = [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]
each_copy = pytest.mark.parametrize("copied", COPIES, ids=["copy", "deepcopy", "pickle"])


def word(text, owner, *past):
    return TableWord(LaidWord.parse(text), owner, past)


def three_sides(pool, *words, blanks=(0, 0, 0)):
    return Position(("a", "b", "c"), tuple(pool.split()), words, blanks, 10)


def test_a_typed_position_has_two_sides_and_the_rest_of_the_bag_face_down():
    position = Position.parse("s nd ?", theirs="po(t) po(t)", mine="sad", their_blanks=2)
    words = (word("po(t)", 1), word("po(t)", 1), word("sad", 0))
    assert position == (("side 1", "side 2"), ("s", "nd"), words, (1, 2), 100 - 2 - 4 - 3)


def test_after_a_take_the_beans_the_word_and_its_past_have_moved():
    before = Position.parse("q c ?", theirs="dod", mine="cat", face_down=6)
    [take] = [play for play in Solver(TOY).solve(before) if play.word == "pound"]
    words = (word("cat", 0), word("pou(n)d", 0, "dod"))
    assert before.after(0, take) == (before.names, ("q",), words, (0, 2), 6)
    assert before.scores == [3, 3] and before.after(0, take).scores == [8, 0]


def test_a_legal_verdict_is_a_play_too():
    verdict = Solver(TOY).check("sand", "n", extend="sad")
    after = Position.parse("n", mine="sad").after(0, verdict)
    assert (after.pool, after.words) == ((), (word("sand", 0, "sad"),))


def test_of_two_opponents_with_the_word_the_leader_loses_it_unless_the_owner_is_named():
    position = three_sides("s", word("dot", 1), word("dot", 2), word("cat", 2))
    take = Solver(TOY).solve(position)[0]
    assert position.after(0, take).scores == [4, 3, 3]
    assert position.after(0, take, owner=1).scores == [4, 0, 6]


@pytest.mark.parametrize("seed", range(24))
def test_solve_after_and_the_referee_agree_with_brute_force_along_a_game(seed, engine):
    rng, beans = random.Random(seed), brute.SETS[seed % 3]
    words = brute.random_words(rng, 50, longest=5)
    solver = Solver(words, bean_set=beans.option, engine=engine)
    pool = tuple(brute.random_pool(rng, words, beans, 14))
    position = Position(("a", "b", "c"), pool, (), (1, 0, 1), 1)
    game = Game(solver, position=position)
    for side in rng.choices(range(3), k=6):
        owners = {"take": set(range(3)) - {side}, "extend": {side}}
        legal = {
            play
            for old in position.words
            for action in owners
            if old.owner in owners[action]
            for play in brute.plays(
                set(words) - set(old.past), beans, position.pool, position.blanks[side],
                **{"theirs" if action == "take" else "mine": [str(old.laid)]},
            )
            if play[0] == action
        }  # fmt: skip
        legal |= set(brute.plays(words, beans, position.pool, position.blanks[side]))
        plays = solver.solve(position, side=side)
        assert brute.summary(plays) == sorted(legal, key=brute.listed_order)
        if plays:
            play = rng.choice(plays)
            before, position = position, position.after(side, play)
            game.call(side, play)
            assert game.position == position
            assert Counter(before.pool) - Counter(position.pool) <= Counter(play.added)
            assert sum(position.scores) - sum(before.scores) == len(play.added)


def test_risk_takes_the_blanks_and_the_past_from_a_position():
    solver = Solver(TOY)
    position = three_sides("", word("pot", 1, "top"), blanks=(2, 0, 1))
    [dot] = solver.solve(position, add=0)
    assert (dot.word, solver.risk(dot, their_blanks=0).worst.word) == ("dot", "top")
    assert solver.risk(dot, position, their_blanks=0).takes == 0
    takes = {"dots", "plot", "spot", "stop"}
    risk = solver.risk(dot, position)
    assert (risk.takes, risk.worst.word, risk.worst.blanks) == (
        len(takes),
        "stop",
        1,
    )
    assert [each.takes for each in solver.safest([dot], position)] == [len(takes)]


def test_near_leaves_out_a_past_spelling_and_knows_whose_word_is_whose():
    solver = Solver(["sad", "sand"])
    position = three_sides("", word("sad", 1))
    assert str(solver.near(position)["c"]) == "take sad -> sand"
    assert str(solver.near(position, side=1)["c"]) == "extend sad -> sand"
    assert solver.risk(solver.near(position)["c"], position).takes == 0
    assert solver.near(three_sides("", word("sad", 1, "sand"))) == {}


def test_a_robots_author_can_build_a_turn():
    solver, position = Solver(TOY), Position.parse("s ?", theirs="po[nd]", their_blanks=1)
    turn = Turn(solver, position)
    assert str(ROBOTS["greedy"].strategy(turn)) == "take po[nd] -> po[nd]s"
    assert turn.plays() == solver.solve(position)
    assert turn.plays(blanks=0) == solver.solve("s", theirs="po[nd]")
    assert turn.risk(turn.best()).to_dict() == solver.risk(turn.best(), position).to_dict()
    assert Turn(solver, position, side=1).best().action == "extend"
    assert Turn(solver, position).random.random() == Turn(solver, position).random.random()


def test_a_game_from_a_position_hides_the_rest_of_the_bag():
    position = Position.parse("z q s", theirs="fak(e)")
    games = [Game(Solver(TOY), position=position, seed=seed) for seed in (1, 1, 2)]
    assert games[0].position == position
    for game in games:
        while game.position.face_down:
            game.agree(len(game.agreed))
        every_bean = [*game.position.pool, "f", "a", "k"]
        assert brute.kinds(every_bean, brute.STANDARD) == brute.STANDARD.counts
    assert games[0].position == games[1].position != games[2].position


def test_a_game_from_a_position_is_saved_and_goes_on_as_it_would_have(tmp_path):
    start = three_sides("s a n d", word("pot", 1, "dot"), blanks=(1, 0, 2))
    game = Game(Solver(), teams=[2, 1, 1], position=start, seed=4)
    game.call(0, "sand")
    save(game, tmp_path / "game.json")
    again = load_game(tmp_path / "game.json")
    for each in (game, again):
        play_out(each, ["casual", "greedy", "beginner"])
    assert (again.events, again.position) == (game.events, game.position)
    assert "agree" in {event.action for event in game.events}


START = Position.parse("s", theirs="dot")
CROWDED = START._replace(
    words=[word("".join(letters), 1) for letters in product("abcdef", repeat=3)], face_down=0
)


def with_word(laid):
    return START._replace(words=(TableWord(laid, 1),))


@pytest.mark.parametrize("past", [("pond",), ["POND"], ("po[nd]",), ("p-o-n-_d",)])
def test_a_past_spelling_is_barred_however_it_is_written(past):
    solver = Solver(["pond", "updo"], engine="plain")
    position = START._replace(pool=(), words=(TableWord(LaidWord.parse("updo"), 1, past),))
    assert solver.solve(position) == [] != solver.solve(theirs="updo")
    assert Game(solver, position=position).position.words == (word("updo", 1, "pond"),)


def test_a_legal_verdict_wins_as_its_play_does():
    solver, last = Solver(TOY), Position.parse("s a nd", theirs="po[nd]", mine="cat", face_down=0)
    assert last.wins(0, solver.check("and", last.pool))
    assert not last._replace(words=last.words[:1]).wins(0, solver.check("sand", last.pool))


def test_one_past_entry_may_hold_several_spellings():
    past = ("Stop, pots;tops", "s p o t", "")
    position = START._replace(words=(TableWord(LaidWord.parse("post"), 1, past),), face_down=0)
    kept = Game(Solver(TOY), position=position).position.words[0].past
    assert kept == ("stop", "pots", "tops", "spot")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda s: s.solve(START, theirs="cat"), "Drop theirs"),
        (lambda s: s.solve(START, side=2), "sides are 0 to 1"),
        (lambda s: s.solve(START, side=-1), "sides are 0 to 1"),
        (lambda s: s.solve("s", side=1), "goes with a Position"),
        (lambda s: s.solve(START._replace(pool="s a nd")), "Position.parse"),
        (lambda s: s.solve(START._replace(pool=("th",))), '"th", which no standard bean'),
        (lambda s: s.solve(START._replace(pool=("?",))), "put blanks in"),
        (lambda s: s.solve(START._replace(pool=("a",) * 1001)), "1,000 beans"),
        (lambda s: s.near(START._replace(words=(TableWord("dot", 1),))), "LaidWord.parse"),
        (lambda s: s.near(START._replace(words=(word("dot", 2),))), "owner of dot"),
        (lambda s: s.solve(START._replace(blanks=(9, 0))), "limit of 8"),
        (lambda s: s.solve(START._replace(blanks=(0,))), "2 to 8 sides"),
        (lambda s: s.solve(START._replace(face_down=None)), "face_down"),
        (lambda s: s.risk(s.solve(START)[0], START, side=1), "not found for side 1"),
        (lambda s: s.risk(s.solve("cat")[0], START), "not found for side 0"),
        (lambda s: s.risk(s.solve(START)[0], "s"), "not a Position"),
        (lambda s: START.after(0, s.solve("cat")[0]), "the bean c"),
        (lambda s: START.after(0, s.solve("?", theirs="dot")[0]), "needs a blank"),
        (lambda s: START.after(1, s.solve(START)[0]), "dot as an opponent's word"),
        (lambda s: START.after(0, s.check("fizz", "s")), "no legal play"),
        (lambda s: START.after(0, s.check("dots")), "no legal play"),
        (lambda s: START.after(0, "dots"), "no legal play"),
        (
            lambda s: three_sides("", word("dot", 1, "pot")).after(0, s.solve(theirs="dot")[0]),
            "already",
        ),
        (lambda s: Game(s, 3, position=START), "has 2 sides"),
        (lambda s: Game(s, position=START._replace(face_down=97)), "only 96 more"),
        (lambda s: Game(s, START), "position="),
        (lambda s: Turn(s, START, 2), "sides are 0 to 1"),
        (lambda s: Turn(START, s), "not a Solver"),
        (lambda s: Turn(s, START, rng=1), "random.Random"),
        (lambda s: Turn(s, START).risk(None), "not a Play"),
        (lambda s: Turn(s, START).plays(blanks="x"), "most to spend"),
        (lambda s: s.risk(s.solve("s a d")[0], START), "not found for side 0"),
        (
            lambda s: s.risk(s.solve("s ?", theirs="dot", action="take")[3], START),
            "not found for side 0",
        ),
        (lambda s: s.safest([s.solve(START)[0], s.solve("cat")[0]], START), "not found"),
        (lambda s: list(s.safest(s.solve("cat", mine="sad"), Position.parse("cat"))), "not found"),
        (lambda s: s.safest(s.solve(START)[0], START), "Try risk"),
        (lambda s: s.safest(None), "list of plays"),
        (lambda s: s.makeable(START), "position's .pool"),
        (lambda s: s.check("dots", "s", take=START.words[0]), "word's .laid"),
        (lambda s: START.wins(2, s.solve(START)[0]), "sides are 0 to 1"),
        (lambda s: START.wins(0, "dots"), "no legal play"),
        (lambda s: START._replace(pool="s a").after(0, s.solve(START)[0]), "Position.parse"),
        (lambda s: s.solve(with_word(LaidWord(("c", "a", "t"), [7]))), "blank of"),
        (lambda s: s.solve(with_word(LaidWord(("s", "a", "nd"), [2]))), "blank of"),
        (lambda s: s.solve(CROWDED), "200 laid words"),
        (lambda s: Game(s, position=CROWDED), "200 laid words"),
        (lambda s: save(START, "table.json"), "not a Game"),
        (lambda s: save(Game(s), None), "not a file's name"),
        (lambda s: load_game(s, "game.json"), "order of the arguments"),
        (lambda s: play_out(START, ["greedy", "greedy"]), "not a Game"),
        (lambda s: play_out(Game(s), "greedy,greedy"), "list of robots"),
        (lambda s: play_out(Game(s), [Turn.best, "greedy"]), r'Robot\("mine", strategy\)'),
    ],
)
def test_a_position_that_cannot_be_is_refused_with_the_cause(call, cause):
    with pytest.raises(JabukaError, match=cause):
        call(Solver(TOY, engine="plain"))


@each_copy
def test_a_copy_of_a_game_goes_on_by_itself_with_the_same_beans(copied):
    game = Game(Solver(["zzz"]), 2, seed=1)
    game.agree(0)
    twin, before = copied(game), game.position
    while twin.phase == "playing":
        twin.agree(1 - min(twin.agreed, default=1))
    assert (game.position, game.agreed, len(game.events)) == (before, {0}, 1)
    while game.phase == "playing":
        game.agree(1 - min(game.agreed, default=1))
    assert (twin.position, twin.events) == (game.position, game.events)
    assert twin.tie_beans == game.tie_beans != {}
    with pytest.raises(OptionError):
        twin.tie_word(2, None)


@each_copy
@pytest.mark.parametrize("pool", ["", "s a nd", "pondsat?"])
def test_results_can_be_copied_and_pickled(toy, copied, pool):
    for results in (toy.makeable(pool), toy.solve(pool, theirs="dot", mine="sad")):
        again = copied(results)
        assert (type(again), repr(again), list(again)) == (type(results), repr(results), results)
        assert again[::-2] == results[::-2] and copied(again) == results
        assert all(item in again for item in results[:5]) and "fizz" not in again


def test_a_pickled_play_can_still_be_weighed_and_made():
    solver = Solver(TOY)
    plays = solver.solve(START)
    [play, *_] = again = pickle.loads(pickle.dumps(plays))
    assert START.after(0, play) == START.after(0, plays[0])
    assert [r.to_dict() for r in solver.safest(again)] == [
        r.to_dict() for r in solver.safest(plays)
    ]
