"""The judge. It works from the rules alone, and shares no code with the search."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from enum import IntEnum, auto
from typing import NamedTuple

from ..reasons import Reason, because
from .beans import BeanSet
from .house import HouseRules
from .notation import LaidWord, Pool, is_spelled, read_beans
from .play import laid_play
from .twists import added_and_twists
from .verdict import Verdict

Faces = tuple[str, ...]

_NO_WORD = LaidWord(())


class Miss(IntEnum):
    """How a way to lay a word misses being legal, from the nearest miss to the farthest.

    A word may have many ways. The one that misses least is the one that the player meant.
    """

    OF_BLANKS = auto()
    BEANS_MISSING = auto()
    NOT_AT_ENDS = auto()
    BLANK_MISPLACED = auto()
    REARRANGED = auto()
    TWISTED = auto()
    BLANK_LOST = auto()
    DOUBLE_SPLIT = auto()
    REPLACED_BY_DOUBLE = auto()
    BEANS_LEFT_OVER = auto()


class Fault(NamedTuple):
    code: str  # the `reason_code`
    why: list[Reason]
    miss: Miss = Miss.OF_BLANKS
    letters: int = 0  # on the beans that are missing or left over


class Call(NamedTuple):
    """A word that a player calls. `spelled` fixes its beans, and `action` None asks the list."""

    word: str
    action: str | None = None
    pool: Pool = Pool()
    source: LaidWord | None = None
    spelled: LaidWord | None = None
    past: Collection[str] = ()
    way: Faces | None = None  # It fixes the doubles, and leaves the blanks to the judge.


def read_call(word: str | LaidWord, bean_set: BeanSet) -> Call:
    """A word as it was called. A plain word may be laid in any way."""
    laid = LaidWord(*read_beans(str(word) if isinstance(word, LaidWord) else word, bean_set))
    return Call(laid.word, spelled=laid if is_spelled(word, laid) else None)


class Judge:
    """`why_unlisted` gives the reason why a word does not count, or None if it does.

    `vocab_of` names the smallest vocabulary that has a word. Without it, all are "full".
    """

    def __init__(
        self,
        bean_set: BeanSet,
        rules: HouseRules,
        why_unlisted: Callable[[str], Reason | None],
        vocab_of: Callable[[str], str] | None = None,
    ) -> None:
        self.bean_set, self._rules = bean_set, rules
        self._why_unlisted, self._vocab_of = why_unlisted, vocab_of

    def judge(self, call: Call) -> Verdict:
        verdict = Verdict(call.word, call.action, call.source)
        outcome = self._word_fault(call) or self._best_way(call)
        if isinstance(outcome, Fault):
            verdict.reason_code, verdict.why = outcome.code, tuple(outcome.why)
        else:
            verdict.laid = outcome
            if call.action:
                vocab = self._vocab_of(call.word) if self._vocab_of else "full"
                verdict.play = laid_play(
                    call.action, call.source, call.pool, outcome, self.bean_set, self._rules, vocab
                )
        return verdict

    def _word_fault(self, call: Call) -> Fault | None:
        word, rules = call.word, self._rules
        old = call.source.word if call.source else None
        if len(word) < rules.min_length:
            return Fault("too_short", [because("too_short", word=word, least=rules.min_length)])
        if reason := self._why_unlisted(word):
            return Fault("not_in_list", [reason])
        if word == old:
            return Fault("same_word", [because("same_word", old=old)])
        if word in call.past:
            return Fault("past_spelling", [because("past_spelling", word=word, old=old)])
        if call.action == "take" and rules.no_plurals and word in (f"{old}s", f"{old}es"):
            return Fault("plural", [because("plural", old=old)])
        return None

    def _best_way(self, call: Call) -> LaidWord | Fault:
        """The legal way with the fewest blanks and then the most beans, or the nearest miss."""
        if call.action is None:
            return call.spelled or LaidWord(tuple(call.word))
        attempt = self._extend if call.action == "extend" else self._take
        if (fixed := call.spelled.faces if call.spelled else call.way) is not None:
            return attempt(fixed, call)
        outcomes = [attempt(faces, call) for faces in self._ways(call.word)]
        legal = [outcome for outcome in outcomes if isinstance(outcome, LaidWord)]
        if len(legal) == 1:
            return legal[0]
        if legal:
            return min(legal, key=lambda laid: self._cost(laid, call))
        faults = [outcome for outcome in outcomes if isinstance(outcome, Fault)]
        return min(faults, key=lambda fault: (fault.miss, fault.letters))

    def _cost(self, laid: LaidWord, call: Call) -> tuple[int, int, int]:
        _, twists = added_and_twists(laid, call.source, call.pool, self.bean_set)
        return len(laid.blanks), -len(laid), len(twists)

    def _ways(self, word: str) -> Iterator[Faces]:
        if not word:
            yield ()
            return
        for size in (1, 2) if word[:2] in self.bean_set.doubles else (1,):
            for rest in self._ways(word[size:]):
                yield (word[:size], *rest)

    def _beyond(self, faces: Collection[str], others: Collection[str]) -> list[str]:
        """The faces that are left when each of `others` covers one face of its kind."""
        spare, unmatched = list(others), []
        for face in faces:
            if face in spare:
                spare.remove(face)
            else:
                unmatched.append(face)
        if not unmatched:
            return []
        spare_kinds, left = self.bean_set.kinds_of(spare), []
        for face in unmatched:
            if (kind := self.bean_set.kind(face)) in spare_kinds:
                spare_kinds.remove(kind)
            else:
                left.append(face)
        return left

    def _take(self, faces: Faces, call: Call) -> LaidWord | Fault:
        """Every old bean must be used. A make is a take of no beans."""
        old = call.source or _NO_WORD
        lettered = call.spelled.lettered if call.spelled else faces
        if leftover := self._beyond(old.lettered, lettered):
            why = self._why_left_over(leftover, self._beyond(lettered, old.lettered), old)
            return Fault("bean_left_over", why, Miss.BEANS_LEFT_OVER, _letters(leftover))
        missing = self._beyond(lettered, old.lettered + call.pool.faces)
        if call.spelled:
            letters = [faces[i] for i in call.spelled.blanks]
        else:
            letters = missing + self._spare_blanks(_without(faces, missing), len(missing), call)
        if fault := self._shortage(missing, letters, call, len(old.blanks)):
            return fault
        if len(letters) < len(old.blanks):
            why = [because("blank_left_over", old=old), because("take_uses_it")]
            return Fault("bean_left_over", why)
        return call.spelled or LaidWord(faces, _places(letters, dict(enumerate(faces))))

    def _why_left_over(self, leftover: list[str], added: list[str], old: LaidWord) -> list[Reason]:
        """Where a double's letters come back as single beans, the player meant to split it."""
        doubles = [face for face in leftover if len(face) == 2 and set(face) & set(added)]
        if doubles == leftover and not _without("".join(doubles), added):
            return _why_split(doubles[0], old)
        why = [because("left_over", beans=self._beans(leftover), old=old), because("take_uses_all")]
        return why + [because("never_split")] * bool(doubles)

    def _spare_blanks(self, lettered: list[str], needed: int, call: Call) -> list[str]:
        """Letters for the old blanks that nothing needs. Each stands in for a pool bean."""
        old = call.source or _NO_WORD
        unshown = _without(lettered, old.lettered + call.pool.faces)
        twisted = self._beyond(unshown, _without(old.lettered, lettered))
        others = self._beyond(_without(lettered, twisted), old.lettered)
        others.sort(key=lambda face: face not in (old.faces[i] for i in old.blanks))
        singles = [face for face in twisted + others if len(face) == 1]
        return singles[: max(0, len(old.blanks) - needed)]

    def _extend(self, faces: Faces, call: Call) -> LaidWord | Fault:
        """The old beans keep their order and their faces."""
        old = call.source or _NO_WORD
        blank_places = call.spelled.blanks if call.spelled else None
        kept = _kept_places(old, faces, blank_places, self._rules.ends_only)
        if kept is None:
            return self._broken_extension(old, faces, blank_places)
        new = {i: face for i, face in enumerate(faces) if i not in kept}
        letters = [face for i, face in new.items() if i in (blank_places or ())]
        missing = self._beyond(_without(new.values(), letters), call.pool.faces)
        letters = letters if call.spelled else missing
        if fault := self._shortage(missing, letters, call, 0):
            return fault
        blanks = [kept[i] for i in old.blanks] + _places(letters, new)
        return call.spelled or LaidWord(faces, blanks)

    def _broken_extension(
        self, old: LaidWord, faces: Faces, blank_places: tuple[int, ...] | None
    ) -> Fault:
        """Why the old beans do not stand in the new word as they did."""
        if _kept_places(old, faces, blank_places, ends_only=False):
            return Fault("not_at_ends", [because("not_at_ends", old=old)], Miss.NOT_AT_ENDS)
        if _kept_places(old, faces, None, ends_only=False):
            if not old.blanks:
                why = [because("blank_replaces", old=old)]
                return Fault("bean_left_over", why, Miss.BLANK_MISPLACED)
            return Fault("blank_changed", [because("blanks_moved", old=old)], Miss.BLANK_MISPLACED)
        if not Counter(old.faces) - Counter(faces):
            return Fault("rearranged_own_word", [because("rearranged", old=old)], Miss.REARRANGED)
        if _kept_places(LaidWord(tuple(old.word)), tuple("".join(faces)), None, ends_only=False):
            lost = _without(old.faces, faces)
            if double := next((face for face in lost if len(face) == 2), None):
                return Fault("double_split", _why_split(double, old), Miss.DOUBLE_SPLIT)
            why = [because("double_replaces", beans=self._beans(lost), old=old)]
            return Fault("bean_left_over", why, Miss.REPLACED_BY_DOUBLE)
        if leftover := self._beyond(old.lettered, faces):
            why = [because("left_over", beans=self._beans(leftover), old=old)]
            why.append(because("own_word_keeps_all"))
            return Fault("bean_left_over", why, Miss.BEANS_LEFT_OVER, _letters(leftover))
        if turned := Counter(old.lettered) - Counter(faces):
            why = [because("twisted", beans=self._beans(turned.elements()), old=old)]
            return Fault("twist_in_own_word", why, Miss.TWISTED)
        if len(faces) < len(old):
            return Fault("bean_left_over", [because("blank_left_over", old=old)], Miss.BLANK_LOST)
        return Fault("blank_changed", [because("blank_changed", old=old)], Miss.BLANK_LOST)

    def _shortage(
        self, missing: list[str], letters: list[str], call: Call, old_blanks: int
    ) -> Fault | None:
        """The fault when beans are missing and blanks, standing for `letters`, cannot mend it."""
        blanks = call.pool.blanks + old_blanks
        if missing and (call.spelled or len(missing) > blanks or _letters(missing) > len(missing)):
            why = self._why_missing(missing, blanks, call)
            return Fault("bean_missing", why, Miss.BEANS_MISSING, _letters(missing))
        if len(letters) > blanks:
            needed, held = len(letters) - old_blanks, call.pool.blanks
            return Fault("blank_missing", [because("blank_missing", needed=needed, held=held)])
        return None

    def _why_missing(self, missing: list[str], blanks: int, call: Call) -> list[Reason]:
        beans = self._beans(missing)
        why = [because("bean_missing" if len(missing) == 1 else "beans_missing", beans=beans)]
        if any(len(face) == 2 for face in missing) and blanks:
            why.append(because("blank_is_single"))
        elif blanks and not call.spelled:
            why.append(because("too_few_blanks", blanks=blanks))
        in_doubles = "".join(
            map(self.bean_set.describe, self.bean_set.doubles & set(call.pool.faces))
        )
        if any(len(face) == 1 and face in in_doubles for face in missing):
            why.append(because("never_split"))
        return why

    def _beans(self, faces: Iterable[str]) -> tuple[Faces, ...]:
        """Each as its faces, with the one that shows first."""
        return tuple(tuple(self.bean_set.describe(face).split("/")) for face in faces)


def _why_split(double: str, old: LaidWord) -> list[Reason]:
    return [because("double_split", double=LaidWord([double]), old=old), because("never_split")]


def _letters(faces: list[str]) -> int:
    return len("".join(faces))


def _without(faces: Collection[str], others: Collection[str]) -> list[str]:
    left = list(faces)
    for face in others:
        if face in left:
            left.remove(face)
    return left


def _places(letters: list[str], faces: dict[int, str]) -> list[int]:
    """A place for each letter, taken from the end."""
    places: list[int] = []
    for letter in letters:
        places.append(max(i for i, face in faces.items() if face == letter and i not in places))
    return places


def _kept_places(
    old: LaidWord, faces: Faces, blank_places: tuple[int, ...] | None, ends_only: bool
) -> list[int] | None:
    """Where each old bean stays in the new word. `blank_places` is None for a plain word."""

    def stays(bean: int, place: int) -> bool:
        same_sort = blank_places is None or (bean in old.blanks) == (place in blank_places)
        return same_sort and old.faces[bean] == faces[place]

    beans = len(old)
    for start in range(len(faces) - beans + 1):
        places = range(start, start + beans)
        if faces[start : start + beans] == old.faces and all(map(stays, range(beans), places)):
            return list(places)
    kept: list[int] = []
    for place in range(len(faces)):
        if len(kept) < beans and stays(len(kept), place):
            kept.append(place)
    return kept if len(kept) == beans and not ends_only else None
