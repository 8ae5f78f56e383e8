"""The guided game, which teaches a child the rules: a short script that the referee plays through.

A step's table follows from the script alone, so the page holds only the step's number. The script
is played by the printed rules, and its words count whatever the list.
"""

from itertools import pairwise
from typing import NamedTuple

from ...errors import JabukaError, OptionError
from ...game.calls import best_meaning, every_play
from ...game.log import play_event
from ...game.match import YOU
from ...game.referee import Game
from ...game.shapes import Keys
from ...hints.engine import Engine
from ...reasons import marked
from ...rules.judge import Call, Judge
from ...rules.notation import LaidWord
from ...rules.play import Play
from ...rules.position import Position
from ...solver import solver_for
from ..listing import Json
from ..tiles import play_tiles, tile
from .cards import table_view
from .judge import read_word
from .reading import with_rules

GUIDED = Keys({"step": int}, {"text": str}, '{"step": 0, "text": "cat"}')

_ROBOT = 1
_FINAL_FLIP = ("s", "u", "n", "l")
_START = Position(
    names=("You", "Robot"),
    pool=(*"cat", *"dig", *"arm", "f", "h", "a", "nd", *"oo", "k"),
    words=(),
    blanks=(2, 2),
    face_down=len(_FINAL_FLIP),
)


class _Step(NamedTuple):
    say: str
    button: str | None = "Next"  # that ends the step
    cheer: str | None = None  # for the step before
    word: str | None = None  # that the player calls, as it is laid
    nudge: str = ""  # how to spell it, for whoever called another
    twist: tuple[str, ...] = ()  # a bean's faces, to show
    robot_makes: str | None = None  # as the step begins


_SCRIPT = (
    _Step(
        'Tap the beans that spell "cat", then tap Call it.',
        "Call it",
        word="cat",
        nudge="Tap c, a and t.",
    ),
    _Step("Each bean in your words is a point.", cheer="Well done!"),
    _Step("A yellow bean can twist, so d can be p.", twist=("d", "p")),
    _Step(
        'Use the letter keys to spell "pig".',
        "Call it",
        word="pig",
        nudge="Press p, i and g on the keys.",
    ),
    _Step('There are no turns, so the robot made "arm".', cheer="Good twist!", robot_makes="arm"),
    _Step(
        'Take its word: add f, and spell "farm".',
        "Call it",
        word="farm",
        nudge="Press f, a, r and m on the keys.",
    ),
    _Step(
        'Make "hand" with the double bean nd.',
        "Call it",
        cheer="You took it!",
        word="ha[nd]",
        nudge="Tap h, a and nd.",
    ),
    _Step(
        'Your blank can be any letter, so spell "zoo".',
        "Call it",
        cheer="Well done!",
        word="(z)oo",
        nudge="Press z, o and o on the keys.",
    ),
    _Step("When you are stuck, tap Flip for more beans.", "Flip", cheer="Your blank is a z now!"),
    _Step("That was the final flip, so the next word ends the game."),
    _Step('Spell "sun", and shout "Jabuka!"', "JABUKA!", word="sun", nudge="Tap s, u and n."),
    _Step("You have the most beans, so you win!", None, cheer="JABUKA!"),
)


def guided(engine: Engine, asked: Json) -> Json:
    """A `step`, or the next one if the `text` is its word."""
    engine, number = with_rules(engine, {}), asked["step"]
    if number >= len(_SCRIPT):
        raise OptionError("the guided game has no such step. Start it again from the menu.")
    if (word := _SCRIPT[number].word) is None or "text" not in asked:
        return _shown(engine, number)
    cheer = _for_another_word(engine, number, word, asked["text"])
    if cheer is None:
        return _shown(engine, number + 1)
    return _shown(engine, number) | {"cheer": cheer, "again": True, "say": _SCRIPT[number].nudge}


def first_step(engine: Engine) -> Json | None:
    """It is None if the page's beans cannot play the whole script."""
    try:
        guided(engine, {"step": len(_SCRIPT) - 1})
    except JabukaError:
        return None
    return guided(engine, {"step": 0})


def _for_another_word(engine: Engine, number: int, word: str, text: str) -> str | None:
    """What to say to a call, unless it is the step's word."""
    try:
        call = read_word(engine, text)
    except JabukaError:
        return "Not quite!"
    if call.word == LaidWord.parse(word, engine.bean_set).word:
        return None
    if every_play(_game_at(engine, number).position, YOU, call, engine.judge, engine.bean_set):
        return f"{marked(call.word)} works too, but try this one!"
    return "Good word, but try this one!" if engine.judge.judge(call) else "Not quite!"


def _game_at(engine: Engine, number: int) -> Game:
    game = Game(solver_for(engine), position=_START)
    game.deal.face_down = list(_FINAL_FLIP)
    for step, following in pairwise(_SCRIPT[: number + 1]):
        if step.word:
            _call(engine, game, YOU, step.word)
        if step.button == "Flip":
            game.agree(YOU)
            game.agree(_ROBOT)
        if following.robot_makes:
            _call(engine, game, _ROBOT, following.robot_makes)
    return game


def _call(engine: Engine, game: Game, side: int, word: str) -> Play:
    laid = LaidWord.parse(word, engine.bean_set)
    judge = Judge(engine.bean_set, engine.rules, why_unlisted=lambda _: None)
    (play, owner), _ = best_meaning(game.position, side, Call(laid.word, spelled=laid), judge)
    game.record(play_event(side, play, owner))
    return play


def _shown(engine: Engine, number: int) -> Json:
    step, game = _SCRIPT[number], _game_at(engine, number)
    view = table_view(engine, game.position) | {"ending": game.ending, "winners": game.winners}
    word = None
    if step.word:
        play = _call(engine, game, YOU, step.word)
        word = {"word": play.word, "tiles": play_tiles(play, engine.bean_set)}
    return {
        "step": number,
        "steps": len(_SCRIPT),
        "view": view,
        "cheer": step.cheer,
        "again": False,  # whether the cheer is for a word that was not the step's
        "say": step.say,
        "button": step.button,
        "word": word,
        "twist": [tile(face, engine.bean_set) for face in step.twist],
    }
