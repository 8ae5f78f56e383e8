"""Each rule and ruling of a game."""

import random
from unittest import mock

import brute
import pytest
from conftest import TOY

from jabuka_solver import LaidWord, OptionError, Position, Solver
from jabuka_solver.game import ROBOTS, Game, IllegalMove, TableWord, Turn, play_out


def table(pool="", words=(), face_down="zzzzzzzzz", sides=2, blanks=0):
    """A game set by hand. `words` pairs a laid word with its owner."""
    position = Position(
        names=tuple("abc"[:sides]),
        pool=tuple(pool.split()),
        words=tuple(TableWord(LaidWord.parse(laid), owner) for laid, owner in words),
        blanks=(blanks,) * sides,
        face_down=len(face_down),
    )
    game = Game(Solver(TOY, engine="plain"), position=position)
    game.deal.face_down = list(face_down)
    return game


@pytest.mark.parametrize(
    ("seats", "blanks"),
    [
        ({"players": 2}, (2, 2)),
        ({"players": 4}, (2, 2, 2, 2)),
        ({"teams": [2, 1]}, (4, 2)),
        ({"players": 5}, (1,) * 5),
        ({"teams": [3, 2]}, (4, 4)),
        ({"teams": [2, 2, 2]}, (2, 2, 2)),
        ({"players": 8}, (1,) * 8),
    ],
)
def test_blanks_are_two_each_or_shared_among_the_sides(seats, blanks):
    assert Game(Solver(TOY), **seats).position.blanks == blanks


@pytest.mark.parametrize(
    "seats", [{"players": 1}, {"players": 9}, {"teams": [4]}, {"teams": [5, 4]}]
)
def test_two_to_eight_play_on_two_sides_or_more(seats):
    with pytest.raises(OptionError):
        Game(Solver(TOY), **seats)


def test_a_seeded_spill_shows_about_half_and_hides_the_rest():
    solver = Solver(TOY)
    spills = [Game(solver, seed=seed).position for seed in range(200)]
    assert spills[7] == Game(solver, seed=7).position != spills[8]
    assert {len(spill.pool) + spill.face_down for spill in spills} == {100}
    assert abs(sum(spill.face_down for spill in spills) / 200 - 50) < 1.5


def test_the_first_call_gets_the_beans_and_a_refused_one_changes_nothing():
    game = table("s a nd", blanks=1)
    game.call(1, "sand")
    game.agree(0)
    before = vars(game) | {"events": list(game.events), "states": list(game.states)}
    with pytest.raises(IllegalMove):
        game.call(0, "and")
    assert vars(game) == before and game.position.scores == [0, 3]


def test_the_referee_finds_the_best_play_unless_told_which():
    words = [("dot", 1), ("pot", 0)]
    assert table("s p o t", words).call(0, "spot").action == "take"
    assert table("s p o t", words).call(0, "spot", source="pot").action == "extend"
    assert str(table("s", [("po[nd]", 1)]).call(0, "ponds", source="pond").laid) == "po[nd]s"
    game = table("s a n d nd", blanks=1)
    assert str(game.call(0, "sa[nd]").laid) == "sa[nd]" and game.position.blanks == (1, 1)


def test_a_word_never_goes_back_to_a_spelling_and_robots_know_it():
    game = table(words=[("dot", 0)])
    game.call(1, "pot")
    game.call(0, "top")
    with pytest.raises(IllegalMove) as refusal:
        game.call(1, "dot")
    assert refusal.value.reason_code == "past_spelling"
    assert not Turn(game.solver, game.position, 1, "full", random.Random()).plays()


def test_a_refusal_that_is_not_the_judges_has_a_code_of_its_own():
    game = table("s", [("dot", 1)])
    for move, code in [
        (lambda: game.call(0, "cats", source="cat"), "no_such_word"),
        (lambda: game.tie_word(0, "cat"), "out_of_turn"),
    ]:
        with pytest.raises(IllegalMove) as refusal:
            move()
        assert refusal.value.reason_code == code


def test_a_flip_needs_everyone_and_a_play_cancels_the_agreements():
    game = table("c a t", sides=3)
    assert game.agree(0) == game.agree(0) == game.agree(1) == ()
    game.call(2, "cat")
    assert game.agree(2) == game.agree(0) == ()
    assert len(game.agree(1)) == 6
    assert game.agree(0) == game.agree(1) == () and len(game.agree(2)) == 3  # too few, so all


def test_anyone_may_turn_up_the_last_bean():
    assert table(face_down="s").agree(1) == ("s",)


@pytest.mark.parametrize(("word", "owner"), [("sad", 1), ("dots", 1), ("dots", 0)])
def test_after_the_final_flip_any_play_ends_the_game(word, owner):
    game = table("s a d", [("dot", owner), ("cat", 0)], face_down="")
    game.call(0, word)
    assert (game.ending, game.phase, game.winners) == ("jabuka", "over", (0,))
    with pytest.raises(IllegalMove, match="over"):
        game.agree(1)


def test_the_game_ends_when_all_agree_and_doubles_and_blanks_count_one():
    game = table(words=[("[po][nd]s", 0), ("spo(t)", 1)], face_down="")
    game.agree(0)
    assert game.phase == "playing"
    game.agree(1)
    assert (game.ending, game.position.scores, game.winners) == ("no_play", [3, 4], (1,))


@pytest.mark.parametrize(
    ("rounds", "winner"),
    [("1", 1), ("=00", 0), ("=1=", 1), ("=01==1", 1), ("===0", 0)],
)
def test_a_tie_is_broken_by_the_longest_word_and_then_best_of_three(rounds, winner):
    game = table(words=[("cat", 0), ("dot", 1)], face_down="", sides=3)
    for side in range(3):
        game.agree(side)
    draws = set()
    for outcome in rounds:
        assert {side: len(beans) for side, beans in game.tie_beans.items()} == {0: 10, 1: 10}
        draws.add(game.tie_beans[0])
        drawn = dict.fromkeys((0, 1), ("s", "a", "nd", "d"))
        with mock.patch.object(game.deal, "tie_beans", return_value=drawn):
            with pytest.raises(IllegalMove):
                game.tie_word(0, "fizz")
            for side in (0, 1):  # Both have three beans, so only letters can tell them apart.
                game.tie_word(side, "sa[nd]" if outcome == str(side) else "sad")
    assert (game.phase, game.winners, len(draws)) == ("over", (winner,), len(rounds))


def test_a_tie_that_no_word_can_break_is_shared():
    game = Game(Solver(["zzz"]), 2)
    game.position = game.position._replace(blanks=(0, 0))
    play_out(game, ["greedy", "greedy"])
    assert game.winners == (0, 1)


SEATS = [[1] * n for n in range(2, 9)] + [[2, 2], [3, 1], [2, 2, 2], [4, 4]]


@pytest.fixture(scope="module")
def solver():
    """One for all the games, since the robots remember what they have worked out."""
    return Solver()


@pytest.mark.parametrize("batch", range(40))
def test_a_thousand_robot_games_keep_every_bean_and_end(solver, batch):
    for seed in range(25 * batch, 25 * batch + 25):
        rng, teams = random.Random(seed), SEATS[seed % len(SEATS)]
        game = Game(solver, teams=teams, seed=seed)
        play_out(game, rng.choices(list(ROBOTS), [2, 2, 2, 2, 2, 6, 1, 0], k=len(teams)))
        replay = Game(solver, teams=teams, seed=seed)
        blanks, turned = sum(replay.position.blanks), 0
        for event in game.events:
            before = replay.position
            if event.action in ("make", "take", "extend"):
                old = {event.action: event.source} if event.source else {}
                assert solver.check(
                    event.laid, before.pool, blanks=before.blanks[event.side], **old
                )
            replay.record(event)
            now = replay.position
            laid = [face for word in now.words for face in word.laid.lettered]
            turned += len(now.pool) - len(before.pool) if event.action == "agree" else 0
            face_down = replay.deal.face_down[turned:]
            every_bean = [*now.pool, *laid, *face_down]
            assert brute.kinds(every_bean, brute.STANDARD) == brute.STANDARD.counts
            assert sum(now.blanks) + sum(len(word.laid.blanks) for word in now.words) == blanks
            assert min(now.blanks) >= 0 and now.face_down == len(face_down)
        assert (replay.phase, replay.winners) == ("over", game.winners)


@pytest.mark.parametrize("seed", range(40))
def test_a_robot_sees_exactly_the_legal_plays(seed, engine):
    rng, bean_set = random.Random(seed), brute.SETS[seed % 3]
    words, blanks = brute.random_words(rng, 60), seed % 2
    rules = {"ends_only": seed % 5 == 0, "no_plurals": seed % 7 == 0}
    solver = Solver(words, bean_set=bean_set.option, engine=engine, **rules)
    texts = [brute.random_laid(rng, words, bean_set) for _ in range(2)]
    laid = [
        TableWord(LaidWord.parse(text, bean_set.option), owner, tuple(rng.sample(words, 9)))
        for owner, text in enumerate(texts)
    ]
    pool = tuple(brute.random_pool(rng, words, bean_set))
    position = Game(solver).position._replace(pool=pool, words=tuple(laid), blanks=(blanks, 0))
    turn = Turn(solver, position, 0, "full", rng)
    past = {("take" if old.owner else "extend", word) for old in laid for word in old.past}
    every = brute.plays(words, bean_set, pool, blanks, texts[1:], texts[:1], **rules)
    legal = [play for play in every if (play[0], play[2]) not in past]
    assert brute.summary(turn.plays()) == legal
    assert brute.summary(filter(None, [turn.best()])) == legal[:1]
    assert brute.summary(turn.plays(blanks=0)) == [play for play in legal if not play[4]]
