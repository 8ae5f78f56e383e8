"""How hard a play is, and how a player who misses plays finds them."""

import random
from functools import cache
from statistics import fmean

import brute
import pytest

from jabuka_solver import LaidWord, Position, Solver
from jabuka_solver.advice.choosing import choose
from jabuka_solver.advice.dice import roll
from jabuka_solver.advice.open_plays import OpenPlays
from jabuka_solver.game import ROBOTS, Robot
from jabuka_solver.game.robots import tie_word
from jabuka_solver.hints.difficulty import chance_to_find, change_of, difficulty_of
from jabuka_solver.hints.reach import REACHES
from jabuka_solver.solver import engine_of

BEGINNER = ROBOTS["beginner"].strategy.player
DICE = [roll(0, number) for number in range(400)]


@pytest.fixture(scope="module")
def solver():
    return Solver(engine="plain")


@pytest.mark.parametrize(
    ("old", "new", "twisted", "moved"),
    [
        ("cat", "cart", 0, 0),
        ("dot", "pot", 1, 0),
        ("cat", "act", 0, 1),
        ("kite", "tike", 0, 2),
        ("po[nd]", "[pu]pa", 2, 2),
        ("c(a)t", "cot", 0, 0),
        ("(c)at", "ate", 0, 1),
    ],
)
def test_what_a_take_changes(solver, old, new, twisted, moved):
    old, new = LaidWord.parse(old), LaidWord.parse(new)
    assert change_of(old, new.faces, engine_of(solver).bean_set) == (twisted, moved)


def test_the_beans_that_move_are_the_fewest(solver):
    bean_set, rng = engine_of(solver).bean_set, random.Random(0)

    @cache
    def in_order(old, new):
        if not (old and new):
            return 0
        if bean_set.kind(old[0]) == bean_set.kind(new[0]):
            return 1 + in_order(old[1:], new[1:])
        return max(in_order(old[1:], new), in_order(old, new[1:]))

    for old, new in zip(*(brute.random_words(rng, 300) for _ in "ab"), strict=False):
        assert change_of(LaidWord(tuple(old)), new, bean_set).moved == len(old) - in_order(old, new)


def test_plays_are_harder_in_the_order_that_people_would_say(solver):
    def points(word, pool, old=None):
        plays = solver.solve(pool, theirs=old or ())
        return difficulty_of(next(p for p in plays if p.word == word), engine_of(solver).lexicon)

    makes = [points(word, " ".join(word)) for word in ("cat", "cake", "garden", "tacit")]
    takes = [
        points("cats", "s", "cat"),
        points("kitten", "t n", "kite"),
        points("mangrove", "", "coverage"),
    ]
    assert makes == sorted(set(makes)) and takes == sorted(set(takes))


def test_a_play_has_one_difficulty_whoever_asks(solver):
    engine, table = engine_of(solver), Position.parse("s e nd ?", theirs="c(a)t [do]t", mine="pot")
    plays = OpenPlays(engine, engine.nodes("common"))
    every = plays.of_side(table, 0, REACHES["family"])
    found = []
    for play_set in every:
        for node in plays.legal(play_set, play_set.nodes):
            found.append(
                difficulty_of(plays.to_play(play_set, node, table.pool_for(0)), engine.lexicon)
            )
            assert play_set.least_difficulty() <= plays.difficulty(play_set, node) == found[-1]
    assert plays.easiest(every)[0] == min(found) and len(found) > 500


@pytest.mark.parametrize(("pool", "word"), [("s", "cats"), ("", "act"), ("s", "scat")])
def test_a_robot_finds_a_play_as_often_as_the_chance_says(pool, word):
    only = Solver([word], engine="plain")
    engine, table = engine_of(only), Position.parse(pool, theirs="cat")
    chance = chance_to_find(
        BEGINNER.reach.skill, difficulty_of(only.solve(table)[0], engine.lexicon)
    )
    found = fmean(bool(choose(engine, table, 0, BEGINNER, dice)) for dice in DICE)
    assert abs(found - chance) < 0.07


def test_thousands_of_words_do_not_make_a_long_one_sure(solver):
    engine, table = engine_of(solver), Position.parse("aaeeioosstnrldbh")
    plays = [choose(engine, table, 0, BEGINNER, dice) for dice in DICE[:100]]
    assert {len(play.word) if play else 0 for play in plays} == {0, 3, 4, 5}


def test_a_take_that_was_missed_stays_missed_until_the_next_flip():
    engine = engine_of(Solver(["cats"], engine="plain"))

    def found(pool, face_down):
        table = Position.parse(pool, theirs="cat", face_down=face_down)
        return [bool(choose(engine, table, 0, BEGINNER, dice)) for dice in DICE[:50]]

    assert found("s q z", 20) == found("s", 20) != found("s", 16)


def test_a_robot_does_not_lay_one_word_twice_running(solver):
    engine, table, again = engine_of(solver), Position.parse("aaeeioosstnrldbh" * 2), 0
    for dice in DICE[:20]:
        if first := choose(engine, table, 0, BEGINNER, dice):
            second = choose(engine, table.after(0, first), 0, BEGINNER, dice)
            again += bool(second and second.word == first.word)
    assert again <= 1


def test_a_tie_break_is_played_at_each_robots_level(solver):
    def words(robot):
        return [tie_word(engine_of(solver), robot, list("planetsrio"), dice) for dice in DICE[:30]]

    beginner, casual, greedy = (words(ROBOTS[name]) for name in ("beginner", "casual", "greedy"))
    assert max(map(len, beginner)) == 5 and min(map(len, beginner)) == 3
    assert fmean(map(len, beginner)) < fmean(map(len, casual)) < fmean(map(len, greedy))
    assert min(map(len, words(Robot("mine", lambda _: None)))) >= 9
