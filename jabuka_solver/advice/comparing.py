"""Two moves on one table, side by side: what each gains, and why one is the better."""

from collections.abc import Iterator
from typing import NamedTuple

from ..hints.engine import Engine
from ..hints.reach import Reach
from ..lexicon.lexicon import VOCABS
from ..reasons import Reason, because
from ..rules.play import Play
from ..rules.position import MAKE, Position, Target
from .choosing import lead
from .explaining import EASY_TO_TAKE, HARD_TO_TAKE
from .open_plays import OpenPlays, Source
from .players import Player
from .thief import Thief, old_word
from .weighing import Weigher

Move = Play | None  # None is waiting.

_MOST_REASONS = 2
_CLEARLY_SAFER = 3  # levels of exposure


class Comparison(NamedTuple):
    """The gains are by the quick value. After the final flip, they are the change in lead."""

    played_gain: float
    better_gain: float
    reasons: list[Reason]  # There is one at least.


def compare(
    engine: Engine, position: Position, side: int, their_reach: Reach, played: Move, better: Move
) -> Comparison:
    """The caller decides which is `better`, since play-outs may overrule the quick value."""
    if not position.face_down:
        now = lead(position.scores, side)
        own, other = (lead(_scores(position, side, move), side) for move in (played, better))
        reasons = [_ending(played, own), _ending(better, other)]
        return Comparison(own - now, other - now, reasons)
    their_reach = their_reach.narrowed(engine.judge_vocab)
    table = _Table(engine, position, side, their_reach, (played, better))
    reasons = list(table.reasons(played, better))[:_MOST_REASONS]
    return Comparison(table.gain(played), table.gain(better), reasons or [_in_general(better)])


def _scores(position: Position, side: int, move: Move) -> list[int]:
    return position.scores_after(side, move) if move else position.scores


def _ending(move: Move, margin: int) -> Reason:
    if move is None:
        code = "waiting_ahead" if margin > 0 else "waiting_behind" if margin else "waiting_level"
        return because(code, margin=abs(margin))
    code = "word_wins" if margin > 0 else "word_loses" if margin else "word_ties"
    return because(code, word=move.word, margin=abs(margin))


def _in_general(better: Move) -> Reason:
    return because("word_in_general", word=better.word) if better else because("waiting_in_general")


class _Table:
    """One side's look at a table, before the final flip."""

    def __init__(
        self,
        engine: Engine,
        position: Position,
        side: int,
        their_reach: Reach,
        moves: tuple[Move, ...],
    ) -> None:
        # Only nodes have an exposure, so a rare word needs those of a larger vocabulary.
        ids = [engine.lexicon.find(move.word) for move in moves if move]
        vocabs = [engine.lexicon.vocab(word_id) for word_id in ids if word_id is not None]
        nodes = engine.nodes(max([their_reach.vocab, *vocabs], key=VOCABS.index))
        plays = OpenPlays(engine, nodes)
        self._weigher = Weigher(plays, position, side, Player(their_reach))
        # A take that costs them a blank is no plain reason.
        self._thief = Thief(plays, their_reach, blanks=0)
        self._position, self._side = position, side
        self._pool = engine.bean_set.tally(position.pool)

    def gain(self, move: Move) -> float:
        if move is None:
            return 0.0
        source = Source(MAKE, None, 0, self._pool)
        if old := old_word(self._position, self._side, move):
            target = Target(move.action, old.laid, frozenset(old.past))
            source = Source(target, old.owner, len(old.laid), self._pool)
        return self._weigher.gain_of(source, move.laid)

    def reasons(self, played: Move, better: Move) -> Iterator[Reason]:
        """The plainest first."""
        take, take_of_better = self._threat(played), self._threat(better)
        if played and take and not take_of_better:
            yield because("taken_at_once", word=played.word, take=take.word)
        if played and played.blanks > (better.blanks if better else 0):
            yield because("keep_blank")
        if better:
            yield from self._for_the_better(played, better)
        if played and take and take_of_better:
            yield because("taken_for_more", word=played.word, take=take.word)
        if played and not take and (exposed := self._more_exposed(played, better)):
            yield exposed

    def _for_the_better(self, played: Move, better: Play) -> Iterator[Reason]:
        old = old_word(self._position, self._side, better)
        words = {"word": better.word, "old": old.laid.word if old else None}
        on_another_word = played is None or played.source != better.source
        extends = better.action == "extend" and on_another_word
        if old and extends and (take := self._thief.takes(old, self._position.pool).worst()):
            yield because("word_saves", **words, take=take.word)
        if (more := better.swing - (played.swing if played else 0)) <= 0:
            if better.action == "take" and on_another_word:
                yield because("takes_in_time", **words)
        elif better.action == "take":
            yield because(
                "takes_and_gains_more" if played else "takes_and_gains", **words, more=more
            )
        else:
            yield because("gains_more" if played else "gains", **words, more=more)

    def _more_exposed(self, played: Play, better: Move) -> Reason | None:
        word, level = played.word, self._weigher.level(played.laid)
        if played.laid.blanks and not (better and better.laid.blanks):
            return because("blank_exposes", word=word)
        if better is None:
            return because("flip_exposes", word=word) if level > HARD_TO_TAKE else None
        if better.laid.blanks or level < self._weigher.level(better.laid) + _CLEARLY_SAFER:
            return None
        if better.word != word:
            code = "easy_to_take" if level >= EASY_TO_TAKE else "easier_to_take"
            return because(code, word=word, safer=better.word)
        if doubles := [face for face in better.laid.faces if len(face) == 2]:
            return because("safer_with_double", word=word, double=doubles[0])
        return because("safer_in_singles", word=word)

    def _threat(self, move: Move) -> Play | None:
        if move is None:
            return None
        return self._thief.takes_back(move, old_word(self._position, self._side, move)).worst()
