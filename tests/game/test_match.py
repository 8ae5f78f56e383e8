"""The one match loop, and the terminal and the page as its two users."""

import json
import re
import subprocess
import sys

import pytest
from asking import Held
from conftest import DATA, TOY

from jabuka_solver import Position, Solver
from jabuka_solver.game import ROBOTS, Game, IllegalMove, Robot, load_game, load_position, save
from jabuka_solver.game.match import Agreed, GaveTieWord, Match, Played

TOY_LIST = ("--words", DATA / "toy.txt")
GRABBER = Robot("grabber", lambda turn: next(iter(turn.plays()), None))


def match_from(beans, race=False, **position):
    words = ["cat", "dot", "dots", "fizz"]
    game = Game(Solver(words, engine="plain"), position=Position.parse(beans, **position))
    return Match(game, {1: GRABBER}, race)


def told(news):
    return [(each.side, each.play.word) for each in news if isinstance(each, Played)]


def in_terminal(*options, typed):
    argv = [sys.executable, "-m", "jabuka_solver", "play", *map(str, options)]
    ran = subprocess.run(argv, input=typed, capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def test_a_robot_answers_a_play_and_news_of_the_play_comes_first():
    match = match_from("d o t s")
    news = match.move(0, "dot")
    assert told([next(news)]) == [(0, "dot")] and len(match.game.events) == 1
    assert told(news) == [(1, "dots")]


def test_in_a_race_a_robot_waits_for_its_time():
    match = match_from("d o t s", race=True)
    assert told(match.move(0, "dot")) == [(0, "dot")]
    call = match.quickest_call()
    assert (call.side, call.play.word) == (1, "dots") and 6 <= call.seconds <= 18
    assert told(match.move(0, None)) == [(1, "dots")]


def test_a_refused_move_gives_the_robot_no_go():
    match = match_from("d o t")
    with pytest.raises(IllegalMove):
        match.move(0, "fizz")
    assert match.game.events == []


def test_only_a_pass_brings_a_flip():
    match = match_from("c a t")
    assert told(match.move(0, "cat")) == [(0, "cat")] and match.game.position.pool == ()
    [agreed] = match.move(0, None)
    assert agreed == Agreed(match.game.position.pool) and len(agreed.turned) == 4


@pytest.mark.parametrize("robots", [1, 2])
def test_asking_for_a_flip_gets_one_after_one_play_of_each_robot(robots):
    solver, names = Solver(["cat", "fizz", "quiz"], engine="plain"), ("you", "one", "two")
    pool, sides = tuple("catfizzquiz"), robots + 1
    start = Position(names[:sides], pool, (), (0,) * sides, face_down=20)
    match = Match(Game(solver, position=start), dict.fromkeys(range(1, sides), GRABBER))
    *plays, agreed = match.move(0, None)
    assert sorted(play.side for play in plays) == list(range(1, sides))
    assert len(agreed.turned) == 2 * sides
    match.undo(0)
    assert match.game.events == []


def test_a_robot_that_plays_after_the_final_flip_ends_the_game():
    match = match_from("c a t", face_down=0)
    assert told(match.move(0, None)) == [(1, "cat")] and match.game.ending == "jabuka"


def test_a_game_in_which_robots_played_on_and_on_is_undone_a_request_at_a_time():
    """In an earlier release, a robot's play put off the flip."""
    game = Game(Solver(TOY, engine="plain"), position=Position.parse("c a t d o t s"))
    game.call(1, "cat"), game.call(1, "dot"), game.call(0, "dots")
    match = Match(game, {1: GRABBER})
    assert [len(match.undo(0)) for _ in range(3)] == [1, 1, 1]


def test_the_robot_gives_its_tie_word_at_once():
    match = match_from("", face_down=0)
    agreed, gave = match.move(0, None)
    assert agreed == Agreed(()) and gave == GaveTieWord(1, match.game.events[-1].laid)
    assert list(match.game.tie_beans) == [0]


@pytest.mark.process
def test_the_terminal_and_the_page_play_the_same_game(tmp_path):
    moves = ["sand", None, None, None, None]
    typed = "".join(f"{word or ''}\n" for word in moves)
    in_terminal("--seed", 1, "--save", tmp_path / "g.json", *TOY_LIST, typed=typed)
    position = load_game(tmp_path / "g.json", Solver(TOY)).position
    held = Held(Solver(TOY, engine="plain"), "practice", robot="casual", seed=1)
    for word in moves:
        held.send({"action": "call", "text": word} if word else {"action": "pass"})
    assert held.view["position"]["pool"].split() == list(position.pool)
    assert held.words == [[str(w.laid) for w in position.words if w.owner == s] for s in (0, 1)]
    assert len(position.words) > 2


@pytest.mark.process
def test_a_tie_break_in_the_terminal(tmp_path):
    path, solver = tmp_path / "g.json", Solver(engine="plain")
    level = Position.parse("q", theirs="quiz", mine="fizz", their_blanks=0, face_down=0)
    game = Game(solver, names=["you", "robot"], position=level, seed=2)
    save(game, path)
    game.agree(0), game.agree(1)
    yours = solver.makeable(game.tie_beans[0])[-1]
    [told] = Match(game, {1: ROBOTS["casual"]}).robots_tie_words()
    robots = told.laid.word
    assert len(yours) > len(robots)

    out = in_terminal("--resume", path, "--robots", "casual", typed=f"\nfizz\n?\n{yours}\n")
    said = [line.replace("[", "").replace("]", "") for line in out.splitlines()]
    prompt = said.index("Tie-break: type your longest word, or Enter for none.")
    assert f"Tie-break, robot: {robots}" in said[:prompt]
    assert re.findall(r"(?<= )\w+", said[prompt + 1]) == list(game.tie_beans[0])
    assert re.search(r"> fizz\nNo: The beans? .* missing", out) and "has no hints" in out
    end = [f"Tie-break, you: {yours}", "", "No play is left.", "you 4, robot 4", "You win!"]
    assert said[said.index(end[0]) :][:5] == end
    assert "Review for you" in out.partition("You win!")[2]
    assert load_game(path).winners == (0,)


@pytest.mark.process
def test_slash_position_saves_the_table_for_solve(jabuka, tmp_path):
    path = tmp_path / "my table.json"
    typed = f"sand\n/position\n/position {path}\n\n/position {path}\n"
    out = in_terminal("--seed", 1, "--save", tmp_path / "g.json", *TOY_LIST, typed=typed)
    assert "No: name a new file" in out and "exists already" in " ".join(out.split())
    assert f"Try: solve --position '{path}'" in out

    match = Match(Game(Solver(TOY), names=["you", "casual"], seed=1), {1: ROBOTS["casual"]})
    list(match.move(0, "sand"))
    position, solver = load_position(path, Solver(TOY))
    assert position == match.game.position != load_game(tmp_path / "g.json", solver).position
    plays = json.loads(jabuka("solve", "--position", path, "--json", *TOY_LIST).out)["plays"]
    assert plays == [play.to_dict() for play in solver.solve(position)] != []
