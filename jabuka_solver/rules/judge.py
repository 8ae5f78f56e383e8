"""The judge. It works from the rules alone, and shares no code with the search."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from typing import Any, NamedTuple

from .beans import BeanSet
from .house import HouseRules
from .notation import LaidWord, Pool
from .twists import Twist, handling

Faces = tuple[str, ...]

_NEVER_SPLIT = " A double bean is never split."


class Verdict:
    """Whether a play is legal. If so it tells how to lay it, and if not, why. True when legal."""

    __slots__ = ("action", "added", "laid", "reason", "reason_code", "source", "twists", "word")

    def __init__(self, word: str, action: str | None = None, source: LaidWord | None = None):
        self.word, self.action, self.source = word, action, source
        self.laid: LaidWord | None = None
        self.added: tuple[str, ...] = ()
        self.twists: tuple[Twist, ...] = ()
        self.reason_code: str | None = None
        self.reason: str | None = None

    @property
    def legal(self) -> bool:
        return self.reason_code is None

    def to_dict(self) -> dict[str, Any]:
        """The verdict as it stands in JSON output."""
        source = str(self.source) if self.source else None
        known = {"legal": self.legal, "word": self.word, "action": self.action, "from": source}
        if not self.legal:
            return known | {"reason": self.reason, "reason_code": self.reason_code}
        twists = [list(twist) for twist in self.twists]
        return known | {"laid": str(self.laid), "added": list(self.added), "twists": twists}

    def __bool__(self) -> bool:
        return self.legal

    def __repr__(self) -> str:
        return f"<Verdict legal: {self.laid}>" if self else f"<Verdict illegal: {self.reason}>"


class Fault(NamedTuple):
    code: str
    reason: str
    # How far the way is from legal. The nearest miss is the one that a player meant.
    distance: int = 0


class Call(NamedTuple):
    """A word that a player calls. `spelled` fixes its beans, and `action` None asks the list."""

    word: str
    action: str | None = None
    pool: Pool = Pool()
    source: LaidWord | None = None
    spelled: LaidWord | None = None
    past: Collection[str] = ()


class Judge:
    def __init__(
        self, bean_set: BeanSet, rules: HouseRules, why_unlisted: Callable[[str], str | None]
    ) -> None:
        self._set, self._rules, self._why_unlisted = bean_set, rules, why_unlisted

    def judge(self, call: Call) -> Verdict:
        verdict = Verdict(call.word, call.action, call.source)
        outcome = self._word_fault(call) or self._best_way(call)
        if isinstance(outcome, Fault):
            verdict.reason_code, verdict.reason = outcome.code, outcome.reason
        else:
            verdict.laid = outcome
            if call.action:
                verdict.added, verdict.twists = handling(outcome, call.source, call.pool, self._set)
        return verdict

    def _word_fault(self, call: Call) -> Fault | None:
        word, old, rules = call.word, call.source.word if call.source else None, self._rules
        if len(word) < rules.min_length:
            return Fault("too_short", f'"{word}" has fewer than {rules.min_length} letters.')
        if reason := self._why_unlisted(word):
            return Fault("not_in_list", reason)
        if word == old:
            return Fault("same_word", f'The new word must be spelled differently from "{old}".')
        if word in call.past:
            return Fault("past_spelling", f'That word has been "{word}" already in this game.')
        if call.action == "take" and rules.no_plurals and word in (f"{old}s", f"{old}es"):
            return Fault("plural", f'The house rules do not let "{old}" be taken by its plural.')
        return None

    def _best_way(self, call: Call) -> LaidWord | Fault:
        """The legal way with the fewest blanks and then the most beans, or the nearest miss."""
        if call.action is None:
            return call.spelled or LaidWord(tuple(call.word))
        ways = [call.spelled.faces] if call.spelled else self._ways(call.word)
        attempt = self._extend if call.action == "extend" else self._take
        outcomes = [attempt(faces, call) for faces in ways]
        if legal := [outcome for outcome in outcomes if isinstance(outcome, LaidWord)]:
            return min(legal, key=lambda laid: self._cost(laid, call)) if legal[1:] else legal[0]
        faults = [outcome for outcome in outcomes if isinstance(outcome, Fault)]
        return min(faults, key=lambda fault: fault.distance)

    def _cost(self, laid: LaidWord, call: Call) -> tuple[int, int, int]:
        twists = handling(laid, call.source, call.pool, self._set)[1]
        return len(laid.blanks), -len(laid), len(twists)

    def _ways(self, word: str) -> Iterator[Faces]:
        if not word:
            yield ()
            return
        for size in (1, 2) if word[:2] in self._set.doubles else (1,):
            for rest in self._ways(word[size:]):
                yield (word[:size], *rest)

    def _kinds(self, faces: Collection[str]) -> Counter[int]:
        return Counter(map(self._set.kind, faces))

    def _beyond(self, faces: Collection[str], others: Collection[str]) -> list[str]:
        """The faces that are left when each of `others` covers one face of its kind."""
        if not (unmatched := _without(faces, others)):
            return []
        spare = self._kinds(faces) - self._kinds(others)
        left = []
        for face in reversed(unmatched):
            if spare[self._set.kind(face)] > 0:
                spare[self._set.kind(face)] -= 1
                left.append(face)
        return left[::-1]

    def _take(self, faces: Faces, call: Call) -> LaidWord | Fault:
        """Every old bean must be used. A make is a take of no beans."""
        old = call.source or LaidWord(())
        lettered = call.spelled.lettered if call.spelled else faces
        if leftover := self._beyond(old.lettered, lettered):
            reason = f"{self._name(leftover)} of {old} would be left over. A take uses them all."
            reason += _NEVER_SPLIT * any(len(face) == 2 for face in leftover)
            return Fault("bean_left_over", reason, _distance(leftover) + 1000)
        missing = self._beyond(lettered, old.lettered + call.pool.faces)
        if call.spelled:
            letters = [faces[i] for i in call.spelled.blanks]
        else:
            letters = missing + self._spare_blanks(_without(faces, missing), len(missing), call)
        if fault := self._shortage(missing, letters, call, len(old.blanks)):
            return fault
        if len(letters) < len(old.blanks):
            return Fault("bean_left_over", f"A blank of {old} would be left over. A take uses it.")
        return call.spelled or LaidWord(faces, _places(letters, dict(enumerate(faces))))

    def _spare_blanks(self, lettered: list[str], needed: int, call: Call) -> list[str]:
        """Letters for the old blanks that nothing needs. Each stands in for a pool bean."""
        old = call.source or LaidWord(())
        unshown = _without(lettered, old.lettered + call.pool.faces)
        twisted = self._beyond(unshown, _without(old.lettered, lettered))
        others = self._beyond(_without(lettered, twisted), old.lettered)
        others.sort(key=lambda face: face not in (old.faces[i] for i in old.blanks))
        singles = [face for face in twisted + others if len(face) == 1]
        return singles[: max(0, len(old.blanks) - needed)]

    def _extend(self, faces: Faces, call: Call) -> LaidWord | Fault:
        """The old beans keep their order and their faces."""
        old = call.source or LaidWord(())
        marks = call.spelled.blanks if call.spelled else None
        kept = _keep(old, faces, marks, self._rules.ends_only)
        if kept is None:
            return self._broken_extension(old, faces, marks)
        new = {i: face for i, face in enumerate(faces) if i not in kept}
        letters = [face for i, face in new.items() if i in (marks or ())]
        missing = self._beyond(_without(new.values(), letters), call.pool.faces)
        letters = letters if call.spelled else missing
        if fault := self._shortage(missing, letters, call, 0):
            return fault
        blanks = [kept[i] for i in old.blanks] + _places(letters, new)
        return call.spelled or LaidWord(faces, blanks)

    def _broken_extension(
        self, old: LaidWord, faces: Faces, marks: tuple[int, ...] | None
    ) -> Fault:
        if _keep(old, faces, marks, ends_only=False):
            reason = f"The house rules add beans only before or after {old}."
            return Fault("not_at_ends", reason, 1000)
        if _keep(old, faces, None, ends_only=False):
            if not old.blanks:
                return Fault("bean_left_over", f"A blank would replace a bean of {old}.", 1001)
            reason = f"The blanks of {old} must keep their places and their letters."
            return Fault("blank_changed", reason, 1001)
        if not Counter(old.faces) - Counter(faces):
            reason = f"The beans of {old} would change their order. An extension keeps it."
            return Fault("rearranged_own_word", reason, 1002)
        if _keep(LaidWord(tuple(old.word)), tuple("".join(faces)), None, ends_only=False):
            lost = _without(old.faces, faces)
            if double := next((face for face in lost if len(face) == 2), None):
                reason = f"The double bean [{double}] of {old} would be split."
                return Fault("double_split", reason, 1005)
            reason = f"{self._name(lost)} of {old} would give way to a double, and be left over."
            return Fault("bean_left_over", reason, 1006)
        if leftover := self._beyond(old.lettered, faces):
            reason = f"{self._name(leftover)} of {old} would be left over."
            return Fault("bean_left_over", reason, 1006 + _distance(leftover))
        if turned := Counter(old.lettered) - Counter(faces):
            bean = self._name(list(turned.elements()))
            reason = f"{bean} of {old} would be twisted. You may not twist your own word."
            return Fault("twist_in_own_word", reason, 1003)
        if len(faces) < len(old):
            return Fault("bean_left_over", f"A blank of {old} would be left over.", 1004)
        return Fault("blank_changed", f"A blank of {old} would lose its letter.", 1004)

    def _shortage(
        self, missing: list[str], letters: list[str], call: Call, old_blanks: int
    ) -> Fault | None:
        """The fault when beans are missing and blanks, standing for `letters`, cannot mend it."""
        blanks = call.pool.blanks + old_blanks
        if missing and (
            call.spelled or len(missing) > blanks or len("".join(missing)) > len(missing)
        ):
            reason = f"{self._name(missing)} {'is' if len(missing) == 1 else 'are'} missing"
            if any(len(face) == 2 for face in missing) and blanks:
                reason += ", and a blank is never a double"
            elif blanks and not call.spelled:
                reason += f", with only {blanks} blank{'s' * (blanks > 1)} to stand in"
            in_doubles = "".join(map(self._set.describe, self._set.doubles & set(call.pool.faces)))
            split = any(len(face) == 1 and face in in_doubles for face in missing)
            return Fault("bean_missing", f"{reason}.{_NEVER_SPLIT * split}", _distance(missing))
        if len(letters) > blanks:
            reason = f"That needs {len(letters) - old_blanks} of your own blanks, and you hold"
            return Fault("blank_missing", f"{reason} {call.pool.blanks}.")
        return None

    def _name(self, faces: list[str]) -> str:
        return f"The bean{'s' * (len(faces) > 1)} {', '.join(map(self._set.describe, faces))}"


def _distance(faces: list[str]) -> int:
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


def _keep(
    old: LaidWord, faces: Faces, marks: tuple[int, ...] | None, ends_only: bool
) -> list[int] | None:
    """Where each old bean stays among the new faces. `marks` are the blanks, if spelled out."""

    def stays(bean: int, place: int) -> bool:
        same_sort = marks is None or (bean in old.blanks) == (place in marks)
        return same_sort and old.faces[bean] == faces[place]

    for start in range(len(faces) - len(old) + 1):
        if all(stays(bean, start + bean) for bean in range(len(old))):
            return list(range(start, start + len(old)))
    kept: list[int] = []
    for place in range(len(faces)):
        if len(kept) < len(old) and stays(len(kept), place):
            kept.append(place)
    return kept if len(kept) == len(old) and not ends_only else None
