"""Self-play in familiar words, and the plays on a table.

Nothing here reads the quick value or the order of the nodes, which differ with the user's choices.
"""

from collections.abc import Iterable, Iterator
from operator import itemgetter

from ..advice.dice import roll
from ..advice.open_plays import OpenPlays, PlaySet
from ..advice.thief import Thief
from ..game.match import Match
from ..game.referee import Game
from ..game.robots import Robot
from ..game.turn import Turn
from ..hints.engine import Engine
from ..hints.reach import REACHES, Reach
from ..lexicon.lexicon import WELL_KNOWN
from ..rules.notation import Pool
from ..rules.play import Play
from ..rules.position import Position
from ..solver import solver_for
from .fit_words import flagged, is_fit

# A puzzle's table is small, so its answer is held against every common word, in any play.
ANY_COMMON = REACHES["perfect"].knowing("common")
_AMPLE_POOL = 30
_LEAST_FACE_DOWN = 4  # One flip turns up so many, and the final flip must not come.


def self_play(engine: Engine, seed: int, words: int, letters: range) -> Position:
    """The table once two robots have laid so many well-known words, and flipped a fresh pool."""

    def strategy(turn: Turn) -> Play | None:
        plays, position, dice = open_plays(engine), turn.position, turn.dice()
        if len(position.words) >= words:
            return None
        # Long words far outnumber short ones, so the number of beans is drawn first.
        reach = ANY_COMMON._replace(
            familiarity=WELL_KNOWN, max_length=letters[-1], actions=["make"]
        )
        makes = plays.of_side(position._replace(blanks=(0, 0)), turn.side, reach)
        for play_set in sorted(makes, key=lambda play_set: roll(dice, play_set.layer.beans)):
            if play_set.layer.beans >= letters[0]:
                for play in fit_plays(plays, [play_set], Pool(position.pool), dice):
                    return play
        return None

    game = Game(solver_for(engine), 2, seed=seed)
    robot = Robot("puzzler", strategy, "common")
    match = Match(game, {0: robot, 1: robot})
    while game.position.face_down > _LEAST_FACE_DOWN and (
        len(game.position.words) < words or len(game.position.pool) < _AMPLE_POOL
    ):
        list(match.robots_go())
    return game.position._replace(blanks=(0, 0))


def open_plays(engine: Engine) -> OpenPlays:
    return OpenPlays(engine, engine.nodes("common"))


def fit_plays(
    plays: OpenPlays, every: Iterable[PlaySet], pool: Pool, dice: int, band: range | None = None
) -> Iterator[Play]:
    """Those whose words a puzzle may show, of any `band` of difficulty, in the dice's order."""
    found = []
    for play_set in every:
        old = str(play_set.source.target.laid), play_set.source.target.action
        for node in plays.legal(play_set, play_set.nodes):
            order = roll(dice, plays.word_id(node)), old, plays.cuts(node)
            found.append((order, play_set, node))
    for _, play_set, node in sorted(found, key=itemgetter(0)):
        in_band = band is None or plays.difficulty(play_set, node) in band
        if in_band and is_fit(plays.engine.lexicon, plays.word_id(node)):
            yield plays.to_play(play_set, node, pool)


def common_plays(
    engine: Engine, position: Position, side: int, reach: Reach = ANY_COMMON
) -> Iterator[Play]:
    """Every way to lay each common word, in no fixed order."""
    plays = open_plays(engine)
    for play_set in plays.of_side(position, side, reach):
        for node in plays.legal(play_set, play_set.nodes):
            if not flagged(engine.lexicon, plays.word_id(node)):
                yield plays.to_play(play_set, node, position.pool_for(side))


def takes_back(engine: Engine, position: Position, play: Play) -> list[Play]:
    """The common words that take side 0's play at once. It may be from a larger table."""
    after, lexicon = position.after(0, play), engine.lexicon
    thief = Thief(open_plays(engine), ANY_COMMON, after.their_blanks(0))
    takes = thief.takes(after.words[-1], after.pool).every_way()
    return [take for take in takes if not flagged(lexicon, lexicon.find(take.word) or 0)]
