"""The review: which moves it grades, and how."""

import json
import random

import pytest
from conftest import DATA, TOY

from jabuka_solver import LaidWord, Position, Solver
from jabuka_solver.advice.advisor import Question, advise
from jabuka_solver.advice.players import Player
from jabuka_solver.answers.review import review_answer
from jabuka_solver.answers.review_words import headline, lesson_in_words, levels_in_words
from jabuka_solver.game import ROBOTS, Event, Game, play_out
from jabuka_solver.game.match import Match, after_events, mark_helped, set_mode
from jabuka_solver.game.real_game import RealGame, empty_table
from jabuka_solver.game.robots import robots_to_notes
from jabuka_solver.game.storage import load_any_game
from jabuka_solver.hints.difficulty import difficulty_of, familiarity_of
from jabuka_solver.hints.reach import REACHES
from jabuka_solver.lexicon.lexicon import MOST_FAMILIAR
from jabuka_solver.reasons import in_words
from jabuka_solver.review.choices import Choices
from jabuka_solver.review.grades import Chances, Moment
from jabuka_solver.review.grading import grade_move
from jabuka_solver.review.history import history_of
from jabuka_solver.review.judging import robot_level, skill_shown
from jabuka_solver.review.levels import Level, Levels, levels_from_data, levels_to_data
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
    assert in_words(moment.reasons[:1]) == 'The word "sat" loses the game by 2 beans.'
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


def test_a_request_has_the_grade_and_the_agreement_that_follows_has_none(solver):
    table = Position.parse("c a t s", face_down=8, their_blanks=0)
    match = relaxed(Game(solver, position=table))
    list(match.move(0, None))
    assert [event.action for event in match.game.events] == ["make", "agree", "agree"]
    graded = reviewed(solver, match.game)
    [moment] = graded.moments
    assert (moment.move, moment.passed, moment.position) == (1, True, table)
    [row] = review_answer(engine_of(solver), graded).rows
    assert (row["move"], row["had_say"], row["best"], row["loss"]) == (3, False, None, 0)
    match.undo(0)
    assert match.game.notes == {"mode": "relaxed"}


def test_where_the_person_had_to_ask_again_both_requests_are_graded(solver):
    game = Game(solver, position=Position.parse("c a t s", face_down=8))
    game.notes["mode"] = "relaxed"
    game.call(1, "cat"), game.agree(1), game.agree(0)
    first, second = reviewed(solver, game).moments
    assert (first.move, first.passed, first.agreed_at) == (1, True, None)
    assert (second.move, second.passed, second.best.source.word) == (3, False, "cat")


@pytest.mark.parametrize("robots", [1, 2])
def test_each_play_and_agreement_has_an_entry_whose_best_can_be_played_there(solver, robots):
    game = Game(solver, 1 + robots, seed=1)
    game.notes["mode"] = "relaxed"
    match = Match(game, dict.fromkeys(range(1, 1 + robots), ROBOTS["casual"]))
    for _ in range(5):
        list(match.move(0, None))
    answer = review_answer(engine_of(solver), reviewed(solver, game))
    own = [move for move, event in enumerate(game.events, 1) if event.side == 0]
    assert [row["move"] for row in answer.rows] == own
    better = [row for row in (*answer.rows, *answer.head["passes"]) if row["best"]]
    assert better and not all(row["had_say"] for row in answer.rows)
    for row in better:
        before = after_events(game, row["move"] - 1)
        assert before.call(0, row["best"]["laid"], source=row["best"]["from"]).legal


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
        [moment] = reviewed(solver, kept).moments
        assert (moment.agreed_at or moment.move) == len(kept.events) and moment.move >= move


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
    game = Game(solver, position=position)
    game.agree(0)
    [moment] = reviewed(solver, game, think=480).deciding
    assert in_words(moment.reasons[-1:]) == "On this move, 3 of their words lay open to take."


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


def test_a_wait_that_leaves_a_large_take_is_a_blunder_and_the_take_is_good():
    solver = Solver(["frog", "frogs", "quick", "quickly", "jump"], engine="plain")
    table = Position.parse("s l y", theirs="frog quick", mine="jump", face_down=2, their_blanks=0)
    game = Game(solver, position=table)
    game.call(0, "quickly")
    assert not reviewed(solver, game).deciding
    game.undo(), game.agree(0)
    [moment] = reviewed(solver, game).deciding
    assert (moment.grade, moment.best.action) == ("blunder", "take")


@pytest.fixture(scope="module")
def lost(solver):
    """A child, who lost 4 to 97 against the casual robot."""
    game, engine = load_any_game(DATA / "game-lost-4-to-97.json", solver)
    return engine, reviewed(solver_for(engine), game, reach=None, think=2000)


def test_a_game_that_is_gone_has_no_good_chance_and_no_good_tiny_word(lost):
    _, graded = lost
    assert max(moment.chances.played for moment in graded.moments[8:]) < 0.05
    tiny = [moment for moment in graded.moments if moment.played and moment.played.swing <= 3]
    assert tiny and all(moment.verdict != "good" for moment in tiny)
    assert graded.worst and "Well" not in headline(graded)
    assert len(graded.lessons) in (2, 3) and graded.lessons[-1].kind == "stronger"
    assert f"the {next(iter(ROBOTS))} robot" in lesson_in_words(graded, graded.lessons[-1])[1]


def test_a_better_play_is_fair_to_ask_for_and_never_scores_below_the_one_made(lost):
    engine, graded = lost
    for moment in graded.moments:
        assert moment.chances.best >= moment.chances.played
        if moment.best and moment.best != moment.played:
            assert difficulty_of(moment.best, engine.lexicon) <= graded.levels.sides[0].hardest


def test_one_move_alone_gets_the_grade_that_it_has_in_its_review(lost):
    engine, graded = lost
    for moment in graded.worst:
        alone = grade_move(engine, moment.position, 0, moment.played, graded.levels)
        assert alone == moment._replace(move=0, passed=False, agreed_at=None)


def test_missed_takes_are_named_once_each_with_their_beans_in_all():
    solver = Solver(["cat", "cats", "frog", "frogs", "milk", "milks"], engine="plain")
    table = Position.parse("s", theirs="cat frog milk", face_down=8, their_blanks=0)
    game = Game(solver, position=table)
    while game.phase == "playing":
        game.agree(1), game.agree(0)
    graded = reviewed(solver, game, reach=None)
    lesson = graded.lessons[0]
    assert (lesson.kind, lesson.times, lesson.beans) == ("missed_takes", 3, 11)
    text = lesson_in_words(graded, lesson)[0]
    assert "11 beans in all" in text and all(f"{w} → {w}s" in text for w in ("cat", "frog", "milk"))


def test_a_word_that_is_taken_with_the_last_play_is_no_missed_take():
    words = ["cat", "frog", "milk", "hand"]
    solver = Solver([*words, *(f"{word}s" for word in words)], engine="plain")
    table = Position.parse("s", theirs=" ".join(words), face_down=8, their_blanks=0)
    game = Game(solver, position=table)
    while game.position.face_down:
        game.agree(1), game.agree(0)
    game.call(0, "cats")
    graded = reviewed(solver, game, reach=None)
    text = lesson_in_words(graded, graded.lessons[0])[0]
    assert text.startswith("You passed over 3 words well worth taking") and "cat" not in text


def test_takes_that_were_passed_over_after_a_hint_are_no_lesson():
    words = ["cat", "frog", "milk", "hand"]
    solver = Solver([*words, *(f"{word}s" for word in words)], engine="plain")
    game = Game(solver, position=Position.parse("s", theirs=words, face_down=8, their_blanks=0))
    while game.position.face_down:
        mark_helped(game)
        game.agree(1), game.agree(0)
    game.call(0, "cats")
    assert "missed_takes" not in [each.kind for each in reviewed(solver, game, reach=None).lessons]


@pytest.mark.parametrize("skill", [-5, 3, 10])
@pytest.mark.parametrize("mine", ["", "quickly jump"])
def test_a_plain_take_is_offered_before_a_make_that_is_no_better(solver, skill, mine):
    pool, theirs = "f r og s s v l o w e i z", "apron towel milk hand"
    table = Position.parse(pool, theirs=theirs, mine=mine, face_down=28)
    child, robot = Level("child", skill, blanks="never"), robot_level(ROBOTS["beginner"])
    moment = grade_move(engine_of(solver), table, 0, None, Levels((child, robot), relaxed=True))
    assert moment.best.action == "take"


def test_a_lesson_of_missed_takes_begins_with_the_play_that_its_move_offers():
    solver = Solver(["frogs", "cat", "cats", "milk", "milks", "hand", "hands"], engine="plain")
    table = Position.parse("f r o g s s", theirs="cat milk hand", face_down=8, their_blanks=0)
    game = Game(solver, position=table)
    while game.phase == "playing":
        game.agree(1), game.agree(0)
    graded = reviewed(solver, game, reach=None)
    [lesson] = [each for each in graded.lessons if each.kind == "missed_takes"]
    move, take = lesson.plays[0]
    moment = graded.moment_in(graded.history.step_of(move))
    assert moment.is_miss and moment.best == take


def test_one_take_that_is_missed_all_game_is_the_first_lesson(solver):
    game, engine = load_any_game(DATA / "game-last-move.json", solver)
    graded = reviewed(solver_for(engine), game, reach=None)
    lesson = graded.lessons[0]
    assert (lesson.kind, lesson.plays[0][1].word) == ("missed_takes", "raindrops")
    assert lesson.open_for > 20 and graded.moments[0].chances.best < 0.6
    assert graded.worst == graded.deciding and "shown once" in headline(graded)


def test_a_side_that_finds_next_to_nothing_gets_no_hope_and_no_harsh_number(solver):
    game, robot = Game(solver, seed=5), ROBOTS["beginner"]
    match = relaxed(game, robot.name)
    game.notes["robots"] = robots_to_notes([robot])
    while game.phase == "playing":
        list(match.move(0, None))
    graded = reviewed(solver, game, reach=None)
    assert graded.levels.sides[0].skill < 0
    assert max(moment.chances.best for moment in graded.moments) < 0.1
    told = levels_in_words(graded, ("You", "Robot"))
    assert told.startswith("You: getting started") and not any(map(str.isdigit, told))
    assert levels_from_data(levels_to_data(graded.levels), 2) == graded.levels
    assert skill_shown(engine_of(solver), graded.history, 0) == 1


def test_a_race_that_was_lost_by_being_slower_says_so(solver):
    game = Game(solver, seed=5)
    play_out(game, [ROBOTS["casual"]._replace(reaction=70), ROBOTS["casual"]])
    graded = reviewed(solver, game, reach=None)
    assert graded.lost and graded.lessons[0].kind == "slower"
    assert graded.moments[0].chances.best < 0.25 and "Well" not in headline(graded)


def test_the_same_miss_on_nearly_the_same_table_gets_nearly_the_same_loss(solver):
    losses = []
    for spare in ("q", "z", "q z", "k q"):
        table = Position.parse(f"s {spare}", theirs="table", mine="fifth", face_down=26)
        game = Game(solver, position=table._replace(blanks=(0, 0)))
        game.agree(0)
        [moment] = reviewed(solver, game, think=2000).moments
        assert moment.grade != "good"
        losses.append(moment.loss)
    assert max(losses) - min(losses) < 0.1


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
    assert in_words(moment.reasons).startswith('They can take "dot" at once')


def test_a_play_that_is_too_hard_for_the_player_is_not_offered():
    engine = engine_of(Solver(["cat", "listen", "tinsels"], engine="plain"))
    position = Position.parse("c a t s", theirs="listen", face_down=0, their_blanks=0)
    cat = next(play for play in solver_for(engine).solve(position) if play.word == "cat")

    def best(skill):
        levels = Levels((Level("family", skill), Level("family", 18)))
        return grade_move(engine, position, 0, cat, levels).best

    assert best(25).word == "tinsels" and best(5) is None


def test_play_outs_that_a_word_of_blanks_cuts_short_are_no_sure_win_or_loss(solver):
    """Played to their ends, they give this table 0.54."""
    table = Position.parse("", theirs="(c)(a)t", mine="(d)(o)g thinker storm", face_down=20)
    game = Game(solver, position=table)
    game.call(0, solver.advise(table).tips[0].play)
    [moment] = reviewed(solver, game).moments
    assert moment.method == "play_outs" and 0.3 < moment.chances.played < 0.8


def test_a_word_of_blanks_does_not_hide_a_large_lead(solver):
    mine = "quickly jazz fifth sixty bubbly vivid"
    table = Position.parse("", theirs="(c)(a)t", mine=mine, face_down=12, their_blanks=0)
    game = Game(solver, position=table)
    game.agree(0)
    assert reviewed(solver, game).moments[0].chances.played > 0.7


def test_any_play_gains_what_the_advice_gives_it_but_for_its_difficulty(solver):
    engine, checked = engine_of(solver), 0
    for seed in range(8):
        game = Game(solver, 2 + seed % 2, seed=seed)
        play_out(game, ["casual"] * len(game.teams))
        position = after_events(game, 5 + 3 * seed).position
        for tip in advise(engine, position, 0, Question(FAMILY, FAMILY, 0, limit=8)).tips:
            gain = Choices(engine, position, 0, FAMILY, FAMILY).gain_of(tip.play)
            strangeness = MOST_FAMILIAR - familiarity_of(tip.play.word, engine.lexicon)
            trouble = Player(FAMILY).trouble(difficulty_of(tip.play, engine.lexicon), strangeness)
            assert gain - trouble == pytest.approx(tip.gain, abs=0.06)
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
