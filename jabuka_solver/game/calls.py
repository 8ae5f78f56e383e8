"""What a called word can mean: the rulings on it, and the plays that it could be."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, islice
from typing import NamedTuple

from ..rules.beans import BLANK, BeanSet
from ..rules.judge import Call, Judge
from ..rules.notation import LaidWord
from ..rules.play import swing
from ..rules.position import Position
from ..rules.verdict import Verdict

_MOST_PLACINGS = 500  # of a taken word's blanks, for each way to lay the new word


class Ruling(NamedTuple):
    """The judge's verdict on one thing that a call could mean."""

    verdict: Verdict
    owner: int | None  # of the word that is played on


def rulings(
    position: Position, side: int, call: Call, judge: Judge, owner: int | None = None
) -> list[Ruling]:
    """A ruling on the make, and on each take and extension, that the call leaves open."""
    return [Ruling(judge.judge(each), of) for each, of in _claims(position, side, call, owner)]


def _claims(
    position: Position, side: int, call: Call, owner: int | None
) -> Iterator[tuple[Call, int | None]]:
    call = call._replace(pool=position.pool_for(side))
    if call.source is None and call.action in (None, "make"):
        yield call._replace(action="make"), None
    for action in ("take", "extend"):
        if call.action not in (None, action):
            continue
        for old in position.words_to_play_on(side, action, call.word, call.source):
            if owner in (None, old.owner):
                yield call._replace(action=action, source=old.laid, past=old.past), old.owner


def every_play(
    position: Position,
    side: int,
    call: Call,
    judge: Judge,
    bean_set: BeanSet,
    owner: int | None = None,
) -> list[Ruling]:
    """The legal plays that a call could be: those without blanks first, and then by swing.

    Two plays differ if they use different beans. No way spends a blank that it can do without.
    """
    plays: dict[object, Ruling] = {}
    for claim, of in _claims(position, side, call, owner):
        for verdict in _layings(claim, judge, bean_set):
            assert verdict.laid is not None
            beans = tuple(bean_set.tally(verdict.laid.lettered))
            key = verdict.source, of, verdict.laid.faces, beans
            if key not in plays or len(verdict.twists) < len(plays[key].verdict.twists):
                plays[key] = Ruling(verdict, of)
    return sorted(plays.values(), key=lambda play: (spent(play.verdict), -swing_of(play.verdict)))


def _layings(claim: Call, judge: Judge, bean_set: BeanSet) -> Iterator[Verdict]:
    if not (best := judge.judge(claim)):
        return
    yield best
    if claim.spelled:
        return
    for way in bean_set.ways(claim.word):
        if (verdict := judge.judge(claim._replace(way=way))).laid is None:
            continue
        yield verdict
        if claim.action == "take" and claim.source and claim.source.blanks:
            for laid in _placings(verdict.laid, claim.source, bean_set):
                if other := judge.judge(claim._replace(spelled=laid)):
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


def likely_plays(plays: list[Ruling]) -> list[Ruling]:
    """Of `every_play`, those worth asking about. Nobody spends a blank to gain only one bean."""
    free = [swing_of(play.verdict) for play in plays if not spent(play.verdict)]
    if not free:
        return plays
    return [
        play
        for play in plays
        if not spent(play.verdict) or swing_of(play.verdict) - spent(play.verdict) > max(free)
    ]


def spent(verdict: Verdict) -> int:
    """The caller's own blanks that a play spends."""
    return verdict.added.count(BLANK)


def swing_of(verdict: Verdict) -> int:
    return swing(verdict.action or "", len(verdict.laid or ()), len(verdict.source or ()))


def best_play(legal: list[Ruling], flips_left: bool) -> Ruling:
    """A blank is kept for later unless spending it gains more than one bean."""

    def worth(play: Ruling) -> tuple[int, int]:
        blanks = spent(play.verdict)
        return swing_of(play.verdict) - (blanks if flips_left else 0), -blanks

    return max(legal, key=worth)


def nearest_miss(refused: list[Ruling]) -> Verdict:
    """The play that a player meant is on the longest word that it could use whole.

    A word that holds the whole call and a letter or two more, as choirs holds choir, is meant too.
    """

    def remoteness(verdict: Verdict) -> tuple[bool, int]:
        old = verdict.source.word if verdict.source else ""
        shortened = not Counter(verdict.word) - Counter(old) and len(old) <= len(verdict.word) + 2
        return verdict.reason_code == "bean_left_over" and not shortened, -len(verdict.source or ())

    return min((ruling.verdict for ruling in refused), key=remoteness)
