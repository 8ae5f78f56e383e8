"""Grade a side's moves by the win chance that each lost.

  jabuka review
  jabuka review game.json --side 2 --reach child
  jabuka review game.json --step
  jabuka review game.json --play-from 37

The moments that decided your own finished game become cards for jabuka puzzle.
For any other game or side, give --cards."""

import argparse

from ...answers.review import review_answer
from ...errors import OptionError, printable
from ...game.match import YOU, Match, is_race
from ...game.real_game import RealGame
from ...game.referee import Game
from ...game.robots import robots_or_usual, robots_to_notes
from ...hints.engine import Engine
from ...hints.reach import REACHES
from ...puzzles.skill import is_own_side
from ...review.grading import USUAL_PLAY_OUTS
from ...review.history import history_of
from ...review.playing_on import game_from
from ...review.reviewing import ReviewOptions
from .. import options
from ..advice_options import question_for
from ..data_output import write_json
from ..own_bag import offer_of_bag
from ..prompt import Prompt, open_prompt
from ..saved_games import SaveFile, latest_path, new_path, open_game
from ..terminal_game import TerminalGame
from ..terminal_review import keep_misses, reviewed, step_through
from ..text.review import result_lines, review_lines
from ..text.terminal import note, show


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", metavar="GAME", help="its file (default: your latest)")
    parser.add_argument("--side", help="whose moves: a name, or a number from 1 (default: 1)")
    group = parser.add_argument_group("grading")
    job = "what that side can see (default: judged from its moves)"
    group.add_argument("--reach", choices=REACHES, help=job)
    job = "the opponents' (default: a robot's own, or else as --reach)"
    group.add_argument("--their-reach", choices=REACHES, help=job)
    group.add_argument(
        "--think",
        type=options.number(0, ". The game's file goes before --think"),
        nargs="?",
        const=USUAL_PLAY_OUTS,
        metavar="N",
        help=f"the most play-outs for a move (default: {USUAL_PLAY_OUTS}); 0 is the fewest",
    )
    group.add_argument("--seed", type=options.number(0), metavar="N", help="other play-outs")
    form = parser.add_argument_group("output").add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print JSON, and make no cards")
    form.add_argument("--all", action="store_true", help="list every move")
    move = options.number(1, ". The game's file goes before this option")
    job = "step through the game, from its start or from a move"
    form.add_argument("--step", type=move, nargs="?", const=1, metavar="MOVE", help=job)
    job = "play on against robots from before a move, in a new file"
    form.add_argument("--play-from", type=move, metavar="MOVE", help=job)
    cards = parser.add_argument_group("cards")
    job = "make them for any side, and for a game that is not over"
    cards.add_argument("--cards", action="store_true", help=job)
    cards.add_argument("--no-cards", action="store_true", help="make none, as for a friend's game")
    job = "make them as --cards does, but here, and not in your own file"
    cards.add_argument("--progress", metavar="FILE", help=job)
    options.add_solver_options(parser, "full")


def run(args: argparse.Namespace) -> int:
    if (args.step or args.play_from) and "-" in (args.words, args.allow, args.deny):
        raise OptionError("standard input is for what you type. Name the list's file.")
    if args.json:
        options.refuse(
            args, ["cards", "progress"], "has no effect with --json, which makes no cards."
        )
    if args.no_cards:
        options.refuse(args, ["cards", "progress"], "cannot go with --no-cards. Drop one of them.")
    if args.step or args.play_from:
        options.refuse(args, ["cards"], "has no effect with --step or --play-from. Drop it.")
    path = latest_path() if args.game is None else args.game
    game, engine = open_game(args, path)
    if args.game is None:
        note(f"this is your latest game, {printable(path)}.")
    history, side = history_of(engine, game), options.read_side(args.side, game.position.names)
    question = question_for(args)  # It refuses too many play-outs.
    think = USUAL_PLAY_OUTS if args.think is None else args.think
    # The settings' reaches are left out, since they tell neither which side is whose nor its skill.
    asked = ReviewOptions(args.reach, args.their_reach, think, question.seed)
    if args.play_from:
        _play_on(args, engine, game, args.play_from, side, asked)
        return 0
    if args.step:
        history.step_of(args.step)  # A wrong number should not have to wait for the review.

    review = reviewed(engine, history, side, asked)
    if args.json:
        write_json(review_answer(engine, review))
        return 0
    if args.step:
        with open_prompt() as prompt:
            if move := step_through(engine, review, args.step, prompt):
                _play_on(args, engine, game, move, side, asked, prompt)
        return 0
    show([*result_lines(history), *review_lines(review, engine.bean_set, args.all)])
    if args.cards or args.progress is not None:
        keep_misses(engine, review, args.progress)
    elif not args.no_cards:
        if is_own_side(game, side) and history.ended:
            keep_misses(engine, review)
        elif review.worst:
            print("To practise these moments in jabuka puzzle, add --cards.")
    if isinstance(game, RealGame):
        show(offer_of_bag(game.position, engine.bean_set, args, path))
    if history.steps:
        how = "give --step in place of --all" if args.all else "add --step"
        print(f"To step through it, {how}.")
    return 0


def _play_on(
    args: argparse.Namespace,
    engine: Engine,
    old: Game | RealGame,
    move: int,
    side: int,
    review: ReviewOptions,
    prompt: Prompt | None = None,
) -> None:
    game = game_from(engine, old, move, side, review.seed)
    robots = robots_or_usual(game.notes, len(game.teams) - 1)
    game.notes["robots"] = robots_to_notes(robots)
    match = Match(game, dict(enumerate(robots, YOU + 1)), race=is_race(game))
    against = ", ".join(robot.name for robot in robots)
    print(f"You play on from before move {move}, against {against}, in a new file.")
    file, hints = SaveFile(new_path(game.seed)), question_for(args)._replace(think=None)
    TerminalGame(match, file, hints, review, not args.no_cards, args.progress).run(prompt)
