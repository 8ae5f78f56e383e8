"""The review: which moves it grades, and how."""

import json
import random

import pytest
from conftest import DATA, TOY

from benchmarks.planting import plant
from jabuka_solver import LaidWord, Position, Solver
from jabuka_solver.advice.advisor import Question, advise
from jabuka_solver.advice.comparing import compare
from jabuka_solver.advice.fitted import WEIGHTS
from jabuka_solver.advice.open_plays import OpenPlays
from jabuka_solver.advice.thief import open_takes
from jabuka_solver.game import ROBOTS, Event, Game, Robot, play_out
from jabuka_solver.game.match import Match, after_events, set_mode
from jabuka_solver.game.real_game import RealGame, empty_table
from jabuka_solver.game.storage import load_any_game
from jabuka_solver.hints.reach import REACHES
from jabuka_solver.reasons import in_words
from jabuka_solver.review.grades import Chances, Moment
from jabuka_solver.review.history import history_of
from jabuka_solver.review.playing_on import game_from
from jabuka_solver.review.reviewing import Reviewer, ReviewOptions
from jabuka_solver.solver import engine_of, solver_for

FAMILY = REACHES["family"]


@pytest.fixture(scope="module")
def solver():
    return Solver(engine="plain")


def reviewed(solver, game, side=0, reach="family", think=0, seed=0):
    engine, options = engine_of(solver), ReviewOptions(reach, reach, think, seed)
    reviewer = Reviewer(engine, history_of(engine, game), side, options)
    return reviewer.review(map(reviewer.examine, reviewer.moves))


def last_flip(solver, **table):
    """Side 0 is a bean behind. Taking frog wins, and making a word of three does not."""
    table = {"theirs": "quick frog", "mine": "jump", "face_down": 0} | table
    return Game(solver, position=Position.parse("s a t", **table))


def relaxed(game, robot="greedy"):
    game.notes["mode"] = "relaxed"
    return Match(game, {1: ROBOTS[robot]})


def test_a_game_lost_on_its_last_move_is_decided_there(solver):
    game = last_flip(solver)
    game.call(0, "sat")
    graded = reviewed(solver, game)
    [moment] = graded.deciding
    assert (moment.move, moment.loss, moment.grade, moment.method) == (1, 1, "blunder", "exact")
    assert last_flip(solver).position.wins(0, moment.best)
    assert in_words(moment.reasons[:1]) == "The word sat loses the game by 2 beans."
    assert graded.open_win is None


def test_a_smaller_win_is_as_good_as_the_largest(solver):
    game = last_flip(solver, mine="jump zebra")
    game.call(0, "sat")
    assert [(each.loss, each.grade) for each in reviewed(solver, game).moments] == [(0, "good")]


def test_a_pass_that_lets_a_robot_win_is_graded(solver):
    match = relaxed(last_flip(solver))
    list(match.move(0, None))
    assert [event.side for event in match.game.events] == [1]
    [moment] = reviewed(solver, match.game).moments
    assert (moment.passed, moment.played, moment.grade) == (True, None, "blunder")


@pytest.mark.parametrize("mode", ["race", None])
def test_being_beaten_to_a_winning_word_is_told_and_not_graded(solver, mode):
    game = last_flip(solver)
    game.notes["mode"] = mode
    game.call(1, "sat")
    graded = reviewed(solver, game)
    assert graded.moments == [] and graded.open_win.within_reach
    assert graded.open_win.position.wins(0, graded.open_win.play)


def test_a_play_that_was_open_only_on_the_robots_go_is_no_miss():
    solver = Solver(TOY, engine="plain")
    match = relaxed(Game(solver, position=Position.parse("d o t s", face_down=8)))
    list(match.move(0, "dot"))
    assert [event.side for event in match.game.events] == [0, 1]
    assert [moment.move for moment in reviewed(solver, match.game).moments] == [1]


def test_every_enter_and_every_play_of_a_relaxed_game_is_graded_once(solver):
    for seed in range(6):
        match, roll, made = relaxed(Game(solver, seed=seed), "casual"), random.Random(seed), []
        while match.game.phase == "playing":
            before = match.game.position
            play = solver.advise(before, limit=1).best if roll.random() < 0.5 else None
            typed = (str(play.laid), play.source and str(play.source)) if play else (None,)
            list(match.move(0, *typed))
            made.append((before, play and play.word))
        engine = engine_of(solver)
        moves = history_of(engine, match.game).moves_of(0)
        assert [(each.step.before, each.played and each.played.word) for each in moves] == made


def test_an_agreement_that_wins_at_once_is_good_whatever_the_others_overlooked(solver):
    def grade_of_agreeing(*order):
        game = last_flip(solver, mine="jump zebra vex")
        for side in order:
            game.agree(side)
        return reviewed(solver, game).moments[0].grade

    assert (grade_of_agreeing(1, 0), grade_of_agreeing(0, 1)) == ("good", "blunder")


def test_a_race_that_is_resumed_as_relaxed_is_not_blamed_for_the_robots_calls(solver):
    game = Game(solver, seed=3)
    set_mode(game, race=True)
    for _ in range(3):
        list(Match(game, {1: ROBOTS["casual"]}, race=True).robots_go())
    set_mode(game, race=False)
    assert [event.side for event in game.events] == [1, 1, 1]
    assert reviewed(solver, game).moments == []
    for kept in (game, after_events(game, 1)):
        move = len(kept.events) + 1
        list(Match(kept, {1: ROBOTS["casual"]}).move(0, None))
        assert [(each.move, each.passed) for each in reviewed(solver, kept).moments] == [
            (move, True)
        ]


def test_playing_on_from_a_game_without_a_mode_invents_no_passes(solver):
    game, engine = load_any_game(DATA / "game-of-three-format-1.json", solver)
    moments = reviewed(solver, game_from(engine, game, 12, 0, seed=0)).moments
    assert moments and not any(moment.passed for moment in moments)


def test_a_game_that_was_played_on_leads_with_its_new_moves(solver):
    match = relaxed(Game(solver, seed=11), "casual")
    while match.game.phase == "playing":
        list(match.move(0, None))
    before = reviewed(solver, match.game)
    move = max(moment.move for moment in before.deciding) + 1
    game = game_from(engine_of(solver), match.game, move, 0, seed=0)
    after = reviewed(solver, game)
    assert before.deciding and after.moments and not after.deciding
    assert history_of(engine_of(solver), after_events(game, 1)).first_new == 2


def test_a_wait_is_told_how_many_words_lay_open(solver):
    position = Position.parse("q", theirs="shop using stop quick", face_down=2)
    plays = OpenPlays(engine_of(solver), engine_of(solver).nodes("common"))
    assert [take.swing for take in open_takes(plays, position, 0, FAMILY)] == [8, 10, 8]
    game = Game(solver, position=position)
    game.agree(0)
    [moment] = reviewed(solver, game, think=480).deciding
    assert in_words(moment.reasons[-1:]) == "In all, 3 of their words lay open to take."


def test_a_winning_word_that_an_agreement_missed_is_told_once(solver):
    game = last_flip(solver)
    game.agree(0)
    game.call(1, "sat")
    graded = reviewed(solver, game)
    assert (graded.moments[0].grade, graded.open_win) == ("blunder", None)


def test_the_play_outs_that_are_reported_are_never_fewer_than_those_made(solver):
    reported = [reviewed(solver, last_flip(solver), think=n).think for n in (0, 4, 500)]
    assert reported == [480, 480, 500]


def test_a_play_past_the_reach_is_no_miss():
    solver = Solver(["cat", "quick", "quickly"], engine="plain")
    game = Game(solver, position=Position.parse("c a t l y", theirs="quick", face_down=0))
    game.call(0, "cat")
    child, family = (reviewed(solver, game, reach=reach) for reach in ("child", "family"))
    assert (child.moments[0].grade, family.moments[0].grade) == ("good", "blunder")
    assert (child.open_win.play.word, child.open_win.within_reach) == ("quickly", False)


@pytest.mark.parametrize(
    ("loss", "noise", "grade"),
    [
        *((-0.3, 0, "good"), (0.0499, 0, "good"), (0.05, 0, "slip"), (0.0999, 0, "slip")),
        *((0.1, 0, "mistake"), (0.1999, 0, "mistake"), (0.2, 0, "blunder")),
        *((0.25, 0.3, "good"), (0.25, 0.2, "blunder")),
    ],
)
def test_the_grades(loss, noise, grade):
    moment = Moment(1, None, None, None, Chances(0.6 - loss, 0.6, noise))
    assert (moment.loss, moment.grade) == (max(0, loss), grade)


def test_luck_alone_is_not_blamed():
    """The two plays are twins: b/g and h/y have as many beans, and so do l/v and t/x."""
    solver = Solver(["qua", "zua", "zbl", "qht", "sis"], engine="plain")
    losses = []
    for word in ("qua", "zua"):
        game = Game(solver, position=Position.parse("q z u a", theirs="sis", face_down=12))
        game.call(0, word)
        for seed in range(15):
            [moment] = reviewed(solver, game, think=120, seed=seed).moments
            assert moment.grade == "good"
            losses.append(moment.loss)
    assert max(losses) > 0


@pytest.mark.parametrize("seed", [30_000_000, 30_000_002, 30_000_005])
def test_a_planted_bad_move_is_measured_at_its_cost(solver, seed):
    planted = plant(solver, seed)
    moments = reviewed(solver, planted.game, think=600).moments
    worst = max(moments, key=lambda moment: moment.loss)
    assert (worst.move, worst.grade) == (planted.move, "blunder")
    assert worst.loss == pytest.approx(planted.cost, abs=0.15)


def test_a_seed_repeats_its_review(solver):
    game = Game(solver, seed=4)
    play_out(game, ["casual", "casual"])
    game = after_events(game, 12)
    first, again, other = (reviewed(solver, game, think=200, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_the_fewest_play_outs_see_a_gift(solver):
    game = Game(solver, position=Position.parse("l y d o t s", theirs="quick", face_down=12))
    game.call(0, "dot")
    [moment] = reviewed(solver, game).deciding
    assert (moment.method, moment.best.word) == ("play_outs", "quickly")
    assert in_words(moment.reasons).startswith("They can take dot at once")


def test_extending_a_word_is_not_the_hint_to_take_its_like(solver):
    table = Position.parse("l y", theirs="quick", mine="quick", face_down=4)
    game = Game(solver, position=table)
    plays = solver.solve(table)
    game.call(0, next(p for p in plays if (p.action, p.word) == ("extend", "quickly")))
    [moment] = reviewed(solver, game).deciding
    assert (moment.best.action, moment.best.word) == ("take", "quickly")
    assert "quick hint" not in in_words(moment.reasons)


def test_play_outs_that_a_word_of_blanks_cuts_short_are_no_sure_win_or_loss(solver):
    """Played to their ends, they give this table 0.54."""
    table = Position.parse("", theirs="(c)(a)t", mine="(d)(o)g thinker storm", face_down=20)
    game = Game(solver, position=table)
    game.call(0, solver.advise(table).tips[0].play)
    [moment] = reviewed(solver, game).moments
    assert moment.method == "play_outs" and 0.3 < moment.chances.played < 0.8


def test_a_word_of_blanks_does_not_hide_a_large_lead(solver):
    """However often the word may change hands, it is worth about 0.6. Cut short, it got 0.19."""

    def child(turn):
        if turn.position.blanks[0] == 2 and turn.position.face_down <= 16:
            makes = turn.plays(action="make", max_length=3)
            if play := next((play for play in makes if play.blanks == 2), None):
                return play
        return ROBOTS["beginner"].strategy(turn)

    game, engine = Game(solver, 2, seed=8), engine_of(solver)
    match = Match(game, {0: Robot("child", child, "common", 20), 1: ROBOTS["beginner"]})
    while game.position.blanks[0]:
        list(match.robots_go())
    reviewer = Reviewer(engine, history_of(engine, game), 0, ReviewOptions("family", "family"))
    assert game.position.scores[0] > 4 * game.position.scores[1]
    assert 0.45 < reviewer.examine(reviewer.moves[-1]).chances.played < 0.85


def test_any_play_gains_what_the_advice_gives_it_but_for_its_rarity(solver):
    engine, checked = engine_of(solver), 0
    for seed in range(8):
        game = Game(solver, 2 + seed % 2, seed=seed)
        play_out(game, ["casual"] * len(game.teams))
        position = after_events(game, 5 + 3 * seed).position
        for tip in advise(engine, position, 0, Question(FAMILY, FAMILY, limit=8)).tips:
            gain = compare(engine, position, 0, FAMILY, tip.play, None).played_gain
            steps = (gain - tip.gain) / WEIGHTS.unfamiliar
            assert steps == pytest.approx(round(steps), abs=0.05) and 0 <= round(steps) < 10
            checked += 1
    assert checked > 20


@pytest.mark.parametrize("name", ["game", "game-of-three", "game-from-position"])
def test_games_of_the_first_release_are_reviewed_for_every_side(solver, name):
    path = DATA / f"{name}-format-1.json"
    game, engine = load_any_game(path, Solver(TOY) if "position" in name else solver)
    events = json.loads(path.read_text())["events"]
    for side in range(len(game.teams)):
        graded = reviewed(solver_for(engine), game, side)
        own = [
            (move, event.get("laid"))
            for move, event in enumerate(events, 1)
            if event["side"] == side and event["action"] != "tie_word"
        ]
        moments = [moment for moment in graded.moments if not moment.passed]
        assert [(each.move, each.played and str(each.played.laid)) for each in moments] == own
        for moment in moments:
            if moment.best:
                assert after_events(game, moment.move - 1).call(side, moment.best).legal


def real_game(solver, *events):
    bean_set = engine_of(solver).bean_set
    game = RealGame(bean_set, empty_table(["Ann", "Ben"], bean_set))
    for event in events:
        for each in (
            [Event(None, "flip", bean=bean) for bean in event.split()]
            if isinstance(event, str)
            else [event]
        ):
            game.record(each)
    return game


def test_a_real_game_has_an_agreement_for_each_whole_flip_after_the_spill(solver):
    quick = Event(1, "make", LaidWord.parse("quick"))
    game = real_game(solver, "q u i c k l y z z", quick, "x x j j o o o o", "k")
    moments = reviewed(solver, game).moments
    assert [(moment.move, moment.played) for moment in moments] == [(11, None), (15, None)]
    assert moments[0].best.word == "quickly"
    assert [moment.move for moment in reviewed(solver, game, side=1).moments] == [10, 11, 15]


def test_an_overruled_word_is_graded_unless_its_beans_do_not_fit(solver):
    unlisted = Event(0, "make", LaidWord.parse("zax"), overruled=True)
    no_beans = Event(0, "make", LaidWord.parse("moon"), overruled=True)
    game = real_game(solver, "z a x q", unlisted, no_beans)
    assert [each.played.word for each in reviewed(solver, game).moments] == ["zax"]


def test_playing_on_keeps_the_table_and_for_the_first_side_the_flips(solver):
    engine, game = engine_of(solver), Game(solver, 3, seed=2)
    play_out(game, ["casual"] * 3)
    for step in history_of(engine, game).steps[::5]:
        own = game_from(engine, game, step.moves[-1], 0, seed=9)
        assert (own.position, own.agreed, own.seed) == (step.before, frozenset(), 2)
        third = game_from(engine, game, step.moves[0], 2, seed=9).position
        assert third.names[0] == "you" and third.words_of(0) == step.before.words_of(2)
        assert sorted(third.scores) == sorted(step.before.scores)
