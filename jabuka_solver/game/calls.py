"""What a called word can mean: the rulings on it, and the plays that it could be."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, islice
from typing import NamedTuple

from ..errors import JabukaError
from ..reasons import Reason, because, explained
from ..rules.beans import BeanSet
from ..rules.judge import Call, Judge
from ..rules.notation import LaidWord
from ..rules.play import Play
from ..rules.position import Position, TableWord
from ..rules.verdict import Verdict
from .log import Event
from .overruling import Overruling, amiss_if_split, nearest_overruling

_MOST_PLACINGS = 500  # of a taken word's blanks, for each way to lay the new word
_OF_BEANS = ("bean_missing", "bean_left_over", "blank_missing")  # Other codes name a rule.


class IllegalMove(JabukaError):
    """A refused move. `reason_code` is the judge's, "no_such_word" or "out_of_turn"."""

    def __init__(self, reason: str, reason_code: str = "out_of_turn") -> None:
        super().__init__(reason)
        self.reason_code = reason_code


class Ruling(NamedTuple):
    """The judge's verdict on one thing that a call could mean."""

    verdict: Verdict
    owner: int | None  # of the word that is played on


class TablePlay(NamedTuple):
    """A legal play, and whose word it is played on, since two sides may hold the same."""

    play: Play
    owner: int | None


class NearMiss(NamedTuple):
    """A refused play that a call could mean."""

    verdict: Verdict
    beans: Overruling
    slips: int  # one for each letter that is missing or left over, and one for a broken rule
    at_hand: bool  # Its letters are all there, if only in a double, so a rule alone bars it.


def call_for(play: Play | Event) -> Call:
    """The call that can mean only this play."""
    laid = play.laid
    assert laid is not None
    return Call(laid.word, play.action, source=play.source, spelled=laid)


def refusal(verdict: Verdict) -> IllegalMove:
    return _refused(verdict.reason_code or "", *verdict.why)


def _refused(reason_code: str, *why: Reason) -> IllegalMove:
    error = explained(IllegalMove, *why)
    error.reason_code = reason_code
    return error


def best_meaning(
    position: Position, side: int, call: Call, judge: Judge, owner: int | None = None
) -> tuple[TablePlay, Verdict]:
    """The best legal play that a call can mean, and the verdict on it. With none, it is refused."""
    ruled = rulings(position, side, call, judge, owner)
    legal = [(TablePlay(verdict.play, of), verdict) for verdict, of in ruled if verdict.play]
    if not legal:
        raise refusal_of(position, side, call, judge, owner)
    if len(legal) == 1:
        return legal[0]
    return max(legal, key=lambda each: preference(each[0].play, position))


def preference(play: Play, position: Position) -> tuple[int, int]:
    """Larger is better. A blank is kept for later unless spending it gains more than one bean."""
    return play.swing - (play.blanks if position.face_down else 0), -play.blanks


def rulings(
    position: Position, side: int, call: Call, judge: Judge, owner: int | None = None
) -> list[Ruling]:
    """A ruling on the make, and on each take and extension, that the call leaves open."""
    return [Ruling(judge.judge(each), of) for each, of in _claims(position, side, call, owner)]


def _claims(
    position: Position, side: int, call: Call, owner: int | None
) -> Iterator[tuple[Call, int | None]]:
    word, pool, spelled, way = call.word, position.pool_for(side), call.spelled, call.way
    if call.source is None and call.action in (None, "make"):
        yield Call(word, "make", pool, None, spelled, call.past, way), None
    for action in ("take", "extend"):
        if call.action not in (None, action):
            continue
        for old in position.words_to_play_on(side, action, word, call.source):
            if owner in (None, old.owner):
                yield Call(word, action, pool, old.laid, spelled, old.past, way), old.owner


def every_play(
    position: Position,
    side: int,
    call: Call,
    judge: Judge,
    bean_set: BeanSet,
    owner: int | None = None,
) -> list[TablePlay]:
    """The legal plays that a call could be: those without blanks first, and then by swing.

    Two plays differ if they use different beans. No way spends a blank that it can do without.
    """
    plays: dict[object, TablePlay] = {}
    for claim, of in _claims(position, side, call, owner):
        for play in _layings(claim, judge, bean_set):
            key = play.source, of, play.laid.faces, tuple(bean_set.tally(play.laid.lettered))
            if key not in plays or len(play.twists) < len(plays[key].play.twists):
                plays[key] = TablePlay(play, of)
    return sorted(plays.values(), key=lambda each: (each.play.blanks, -each.play.swing))


def _layings(claim: Call, judge: Judge, bean_set: BeanSet) -> Iterator[Play]:
    if not (best := judge.judge(claim).play):
        return
    yield best
    if claim.spelled:
        return
    for way in bean_set.ways(claim.word):
        if not (play := judge.judge(claim._replace(way=way)).play):
            continue
        yield play
        if claim.action == "take" and claim.source and claim.source.blanks:
            for laid in _placings(play.laid, claim.source, bean_set):
                if other := judge.judge(claim._replace(spelled=laid)).play:
                    yield other


def _placings(new: LaidWord, old: LaidWord, bean_set: BeanSet) -> Iterator[LaidWord]:
    """A taken blank may stand for any letter, and that decides which beans leave the pool."""
    added = Counter(map(bean_set.kind, new.faces)) - Counter(map(bean_set.kind, old.lettered))
    singles = [at for at, face in enumerate(new.faces) if len(face) == 1]
    open_places = [at for at in singles if bean_set.kind(new.faces[at]) in added]
    by_letters = {
        "".join(sorted(new.faces[at] for at in places)): places
        for places in islice(combinations(open_places, len(new.blanks)), _MOST_PLACINGS)
    }
    return (LaidWord(new.faces, places) for places in by_letters.values())


def likely_plays(plays: list[TablePlay]) -> list[TablePlay]:
    """Of `every_play`, those worth asking about. Nobody spends a blank to gain only one bean."""
    free = [play.swing for play, _ in plays if not play.blanks]
    if not free:
        return plays
    return [
        TablePlay(play, owner)
        for play, owner in plays
        if not play.blanks or play.swing - play.blanks > max(free)
    ]


def refusal_of(
    position: Position, side: int, call: Call, judge: Judge, owner: int | None = None
) -> IllegalMove:
    """Why a call that has no legal meaning is refused."""
    if misses := near_misses(position, side, call, judge, owner):
        return refusal(misses[0].verdict)
    return _refused("no_such_word", because("no_such_word", old=call.source))


def near_misses(
    position: Position, side: int, call: Call, judge: Judge, owner: int | None = None
) -> list[NearMiss]:
    """The refused plays that a call could be. The first is the one that the player meant.

    That has the fewest slips, and of equals, the longest old word.
    """
    misses = []
    for claim, of in _claims(position, side, call, owner):
        if verdict := judge.judge(claim):
            continue
        old = TableWord(claim.source, of or 0, tuple(claim.past)) if claim.source else None
        beans = nearest_overruling(position, call, old, judge.bean_set)
        if_split = amiss_if_split(position, call.word, old, judge.bean_set)
        slips = min(beans.amiss, 1 + if_split) + (verdict.reason_code not in _OF_BEANS)
        splits = verdict.why[0].code == "double_split" and not if_split
        if verdict.reason_code == "bean_missing" and old and _joins(position, call.word, old):
            verdict.why = (*verdict.why, because("never_joined"))
        misses.append(NearMiss(verdict, beans, slips, at_hand=splits or not beans.amiss))
    return sorted(misses, key=lambda miss: (miss.slips, -len(miss.verdict.source or ())))


def _joins(position: Position, word: str, old: TableWord) -> bool:
    """Whether the word is the old one and another of the table's, side by side."""
    rests = {word.removeprefix(old.laid.word), word.removesuffix(old.laid.word)} - {word}
    return any(other.laid.word in rests for other in position.words if other != old)
