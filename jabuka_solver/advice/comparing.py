"""Two moves on one table, side by side: what each gains, and why one is the better."""

from collections.abc import Iterator
from typing import NamedTuple

from ..errors import counted
from ..hints.engine import Engine
from ..hints.reach import Reach
from ..lexicon.lexicon import VOCABS
from ..rules.beans import BLANK
from ..rules.notation import LaidWord
from ..rules.play import Play, swing
from ..rules.position import MAKE, Position, Target
from ..rules.verdict import Verdict
from .choosing import lead
from .explaining import EASY_TO_TAKE, HARD_TO_TAKE
from .fitted import WEIGHTS
from .open_plays import OpenPlays, Source
from .weighing import Scales

Move = Play | Verdict | None  # a legal play, or None for waiting

_MOST_REASONS = 2
_CLEARLY_SAFER = 3  # levels of exposure


class Comparison(NamedTuple):
    """The gains are by the quick value. After the final flip, they are the change in lead."""

    played_gain: float
    better_gain: float
    reasons: list[str]  # short sentences. There is one at least.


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


def _ending(move: Move, margin: int) -> str:
    beans = counted(abs(margin), "bean")
    if move is None:
        standing = f"{beans} {'ahead' if margin > 0 else 'behind'}" if margin else "level"
        if margin > 0:
            return f"Waiting keeps you {standing}, unless they find a play."
        return f"Waiting leaves you {standing}."
    if not margin:
        return f"The word {move.word} ends the game in a tie."
    return f"The word {move.word} {'wins' if margin > 0 else 'loses'} the game by {beans}."


def _in_general(better: Move) -> str:
    if better is None:
        return "Waiting for a flip leaves them fewer good plays."
    return f"The word {better.word} leaves a table that suits you better."


def _swing(move: Move) -> int:
    return swing(move.action or "", len(move.laid or ()), len(move.source or ())) if move else 0


def _blanks(move: Move) -> int:
    return move.added.count(BLANK) if move else 0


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
        self._plays = OpenPlays(engine, nodes)
        self._scales = Scales(self._plays, position, side, their_reach, WEIGHTS)
        self._position, self._side, self._their_reach = position, side, their_reach
        self._pool = engine.bean_set.tally(position.pool)

    def gain(self, move: Move) -> float:
        return self._scales.gain_of(self._source(move), _laid(move)) if move else 0.0

    def reasons(self, played: Move, better: Move) -> Iterator[str]:
        """The plainest first."""
        taken_as, better_taken_as = self._taker_after(played), self._taker_after(better)
        if played and taken_as and not better_taken_as:
            yield f"They can take {played.word} at once, as {taken_as}."
        if _blanks(played) > _blanks(better):
            yield "A blank is worth more if you keep it for a bigger play."
        if better is not None:
            yield from self._for_the_better(played, better)
        if played and taken_as and better_taken_as:
            yield f"They can take {played.word} as {taken_as}, which costs you more."
        if played and not taken_as and (exposed := self._more_exposed(played, better)):
            yield exposed

    def _for_the_better(self, played: Move, better: Play | Verdict) -> Iterator[str]:
        old = better.source
        on_another_word = played is None or played.source != old
        extends = old and better.action == "extend" and on_another_word
        if old and extends and (taker := self._taker(self._source(better))):
            yield f"The word {better.word} saves {old.word}, which they can take as {taker}."
        if (more := _swing(better) - _swing(played)) > 0:
            takes = f"takes {old.word}, and " if old and better.action == "take" else ""
            gains = counted(more, "bean") + (" more" if played else "")
            yield f"The word {better.word} {takes}gains {gains}."
        elif old and better.action == "take" and on_another_word:
            yield f"The word {better.word} takes {old.word} before they can save it."

    def _more_exposed(self, played: Play | Verdict, better: Move) -> str | None:
        laid = _laid(played)
        if laid.blanks and not (better and _laid(better).blanks):
            return f"The blank in {played.word} makes it easy to take after a flip."
        level = self._scales.level(laid)
        if better is None:
            return f"A flip may let them take {played.word}." if level > HARD_TO_TAKE else None
        safer = self._scales.level(_laid(better))
        if _laid(better).blanks or level < safer + _CLEARLY_SAFER:
            return None
        if better.word == played.word:
            doubles = [face for face in _laid(better).faces if len(face) == 2]
            way = f"with the double {doubles[0]}" if doubles else "in single beans"
            return f"Laid {way}, {better.word} is harder to take."
        risk = "easy" if level >= EASY_TO_TAKE else "easier"
        return f"After a flip, {played.word} is {risk} to take, and {better.word} is safer."

    def _source(self, move: Play | Verdict) -> Source:
        if move.source is None:
            return Source(MAKE, None, 0, self._pool)
        action = move.action or ""
        [old, *_] = self._position.words_to_play_on(self._side, action, move.word, move.source)
        target = Target(action, old.laid, frozenset(old.past))
        return Source(target, old.owner, len(old.laid), self._pool)

    def _taker_after(self, move: Move) -> str | None:
        return self._taker(self._plays.left_open(self._source(move), _laid(move))) if move else None

    def _taker(self, source: Source) -> str | None:
        """The opponents' largest take of a word that costs them no blank."""
        source = source._replace(target=source.target._replace(action="take"))
        worst = self._plays.largest(self._plays.on(source, 0, self._their_reach))
        return "".join(self._plays.faces(worst[1])) if worst else None


def _laid(move: Play | Verdict) -> LaidWord:
    assert move.laid is not None
    return move.laid
