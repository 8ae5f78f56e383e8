"""Pools and laid words, and the notation that reads and writes them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NoReturn, Self, TypeAlias

from .. import limits
from ..errors import LimitError, NotationError, quoted, refuse_table, whole_number
from ..reasons import Reason, because, explained
from ..support.encodings import fold
from .bean_files import BeanSetLike, load_bean_set
from .beans import BLANK, BeanSet

# Quotes reach us when a command is pasted from a page that curled them.
_QUOTES = "\"'`“”„‘’«»"
_TIDY = str.maketrans(",;–−‐‑", "  ----")
_LETTERED_BEAN = r"\[(?P<double>[a-z]{2})\]|(?P<single>[a-z])"
_POOL_BEAN = _LETTERED_BEAN + r"|[?_]"
_LAID_BEAN = _LETTERED_BEAN + r"|\((?P<blank>[a-z])\)|_(?P<bare_blank>[a-z])"
_BEAN_FACES = r"[a-z]{1,2}(?:/[a-z]{1,2})*"
_COUNTED_BEAN = rf"(?P<bean>{_BEAN_FACES}|[?_])[×*](?P<count>[0-9]{{1,4}})"
_LAID_BLANK = because("typing_a_laid_blank")
_POOL_BLANK = because("typing_a_blank")
_FEW_LETTERS = 12  # A word of so many has at most 233 ways, which is within the limit.


class _Value:
    """Faces and blanks that never change, so that they can be compared and hashed."""

    __slots__ = ("blanks", "faces")
    faces: tuple[str, ...]
    blanks: object

    def __init__(self, faces: Iterable[str], blanks: object) -> None:
        if isinstance(faces, str):
            raise NotationError(f"to read {quoted(faces)}, use {type(self).__name__}.parse.")
        object.__setattr__(self, "faces", tuple(faces))
        object.__setattr__(self, "blanks", blanks)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def __reduce__(self) -> tuple[type, tuple[object, object]]:
        return type(self), (self.faces, self.blanks)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _Value) or type(other) is not type(self):
            return False
        return self.faces == other.faces and self.blanks == other.blanks

    def __hash__(self) -> int:
        return hash(self.faces)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.faces!r}, {self.blanks!r})"


class Pool(_Value):
    """The face-up beans, by the faces that they show, and how many blanks the player holds."""

    __slots__ = ("_counts",)
    blanks: int
    _counts: dict[str, int] | None

    def __init__(self, faces: Iterable[str] = (), blanks: int = 0) -> None:
        if type(faces) not in (list, tuple) and isinstance(faces, Mapping):  # The second is slow.
            faces = _counted_beans(faces)
        _Value.__init__(self, faces, read_blanks("blanks", blanks))
        object.__setattr__(self, "_counts", None)

    @classmethod
    def parse(cls, text: str, bean_set: BeanSetLike = "standard") -> Self:
        """Read a pool such as "a o nd r m" or "sa[nd]?"."""
        beans = load_bean_set(bean_set)
        faces: list[str] = []
        for token in _tokens(text, beans):
            faces += [token] if token in beans.kind_of else _pool_faces(token, beans)
            if len(faces) > 2 * limits.POOL_BEANS:
                raise too_many_beans()
        lettered = [face for face in faces if face != BLANK]
        if len(lettered) > limits.POOL_BEANS:
            raise too_many_beans()
        return cls(lettered, faces.count(BLANK))

    def count_faces(self) -> dict[str, int]:
        """Internal. How many beans show each face. Many plays are laid from one pool."""
        counts = self._counts
        if counts is None:
            counts = dict.fromkeys(self.faces, 0)
            for face in self.faces:
                counts[face] += 1
            object.__setattr__(self, "_counts", counts)
        return counts.copy()

    def __str__(self) -> str:
        return " ".join([*self.faces, *BLANK * self.blanks])


class LaidWord(_Value):
    """A word with the beans that spell it: a face for each, and the places of its blanks."""

    __slots__ = ()
    blanks: tuple[int, ...]

    def __init__(self, faces: Iterable[str], blanks: Iterable[int] = ()) -> None:
        _Value.__init__(self, faces, tuple(sorted(blanks)))

    @classmethod
    def parse(cls, text: str, bean_set: BeanSetLike = "standard") -> Self:
        """Read a laid word such as "[po]n(d)" or "po-n-_d"."""
        beans = load_bean_set(bean_set)
        # Most words are typed as plain singles, and those need none of the parser's care.
        plain = type(text) is str and limits.SHORTEST_WORD <= len(text) <= _FEW_LETTERS
        if plain and text.isalpha() and beans.plain_tokens.issuperset(text):
            return cls(tuple(text))
        laid = cls(*read_beans(text, beans))
        if len(laid.word) < limits.SHORTEST_WORD:
            raise NotationError(
                f"{quoted(laid)} is too short for a laid word. A word has at least three "
                "letters, with no spaces between them. Single beans go in the pool."
            )
        try:
            for face in laid.lettered:
                beans.require(face, face)
        except NotationError as cause:
            ways = filter(beans.plain_tokens.issuperset, beans.ways(laid.word))
            if way := next(ways, None):
                raise NotationError(f"{cause} With a double, it is {cls(way)}.") from None
            raise
        return laid

    @property
    def word(self) -> str:
        return "".join(self.faces)

    @property
    def lettered(self) -> tuple[str, ...]:
        """The faces of the beans that are not blanks."""
        if not self.blanks:
            return self.faces
        return tuple([face for i, face in enumerate(self.faces) if i not in self.blanks])

    def __len__(self) -> int:
        return len(self.faces)

    def __str__(self) -> str:
        parts = list(self.faces)
        if len("".join(parts)) > len(parts):
            parts = [face if len(face) == 1 else f"[{face}]" for face in parts]
        for i in self.blanks:
            parts[i] = f"({parts[i]})"
        return "".join(parts)


PoolLike: TypeAlias = str | Pool | Iterable[str]
LaidWordsLike: TypeAlias = str | LaidWord | Iterable[str | LaidWord] | None


def read_blanks(name: str, blanks: object) -> int:
    """The value of an option that counts the blanks in one hand."""
    held = whole_number(name, blanks)
    if held > limits.BLANKS:
        raise LimitError(f"{held} blanks is past the limit of {limits.BLANKS}. Give fewer.")
    return held


def to_pool(beans: PoolLike, bean_set: BeanSet, blanks: int = 0) -> Pool:
    """A pool from any form that the library takes, with `blanks` more blanks."""
    # Programs pass tidy faces by the million, and those need none of the parser's care.
    faces = beans.split() if type(beans) is str and len(beans) <= limits.POOL_BEANS else None
    if faces is not None and bean_set.plain_tokens.issuperset(faces):
        held = faces.count(BLANK)
        pool = Pool([face for face in faces if face != BLANK] if held else faces, held)
    else:
        listed = _counted_beans(beans) if isinstance(beans, Mapping) else beans
        pool = Pool.parse(_joined(listed, Pool), bean_set)
    return Pool(pool.faces, pool.blanks + blanks) if whole_number("blanks", blanks) else pool


def to_laid_words(words: LaidWordsLike, bean_set: BeanSet) -> list[LaidWord]:
    """Laid words from any form that the library takes, each once."""
    if isinstance(words, Counter):
        words = [word for word, count in words.items() if count]
    return list(dict.fromkeys(every_laid_word(words, bean_set)))


def every_laid_word(words: LaidWordsLike, bean_set: BeanSet) -> list[LaidWord]:
    """Laid words as they were given, where two may be alike."""
    if words is None or (type(words) is tuple and not words):
        return []
    if isinstance(words, Counter):
        words = _repeated(words, limits.LAID_WORDS, "laid words")
    tokens = _tokens(_joined(words, LaidWord), bean_set)
    return [LaidWord.parse(token, bean_set) for token in tokens]


def to_laid_word(word: str | LaidWord, bean_set: BeanSet) -> LaidWord:
    return LaidWord.parse(_joined(word, LaidWord), bean_set)


def is_spelled(typed: str | LaidWord, laid: LaidWord) -> bool:
    """Whether the beans were spelled out, where a plain word would mean any way to lay it."""
    if isinstance(typed, LaidWord) or str(laid) != laid.word:
        return True
    return "-" in fold(typed).translate(_TIDY)


def read_beans(text: str, bean_set: BeanSet) -> tuple[list[str], list[int]]:
    """The faces of one word and the places of its blanks, however short the word is."""
    tokens = _tokens(text, bean_set)
    if len(tokens) != 1:
        raise NotationError(f"{quoted(text)} is not one word. Type a word such as po[nd].")
    faces: list[str] = []
    blanks: list[int] = []
    parts = tokens[0].split("-")
    for part in parts:
        if not part:
            raise explained(NotationError, because("stray_hyphen", text=quoted(text)), _LAID_BLANK)
        if len(parts) > 1 and re.fullmatch("[a-z]{2}", part):
            bean_set.require(part, "-".join(part))
            faces.append(part)
            continue
        if part.isascii() and part.isalpha():
            faces += part[: limits.WORD_LETTERS + 1]
            continue
        for bean in _scan(part, _LAID_BEAN, _LAID_BLANK):
            if double := bean["double"]:
                bean_set.require(double, double)
            if blank := bean["blank"] or bean["bare_blank"]:
                blanks.append(len(faces))
            faces.append(double or blank or bean["single"])
            if len(faces) > limits.WORD_LETTERS:
                break
    word = "".join(faces)
    if len(word) > limits.WORD_LETTERS:
        raise LimitError(f"{quoted(text)} is past the limit of {limits.WORD_LETTERS} letters.")
    if bean_set.count_ways(word) > limits.WORD_WAYS:
        raise LimitError(f"{quoted(text)} is past the limit of {limits.WORD_WAYS} ways to lay it.")
    return faces, blanks


def _counted_beans(counts: Mapping[str, Any]) -> list[str]:
    """The beans of a mapping such as Counter("pepper")."""
    if all(count is None for count in counts.values()):  # dict.fromkeys makes an ordered set.
        return list(counts)
    return _repeated(counts, limits.POOL_BEANS + limits.BLANKS, "beans and blanks")


def _repeated(counts: Mapping[Any, Any], most: int, what: str) -> list[Any]:
    items: list[Any] = []
    for item, given in counts.items():
        count = 1 if given is True else whole_number(f"the count of {quoted(item)}", given)
        if len(items) + count > most:
            raise LimitError(f"the counts are past the limit of {most:,} {what}. Give fewer.")
        items += [item] * count
    return items


def _joined(items: object, value_type: type) -> str:
    if isinstance(items, str | value_type):
        return str(items)
    refuse_table(items)
    parts = list(items) if isinstance(items, Iterable) else [items]
    for part in parts:
        if not isinstance(part, str | value_type):
            if hasattr(items, "_fields"):  # A `Position` or a `TableWord` is a tuple too.
                raise NotationError(
                    f"a whole {type(items).__name__} cannot stand here. "
                    "Pass a position's .pool, or a word's .laid."
                )
            if part is None or repr(part) in ("nan", "<NA>"):
                raise NotationError(f"a value is missing ({part}). Leave it out, or give text.")
            raise NotationError(f'beans are text, such as "a o nd", not {quoted(repr(part))}.')
    return " ".join(map(str, parts))


def _tokens(text: str, bean_set: BeanSet) -> list[str]:
    if not isinstance(text, str):
        raise NotationError(f'beans are text, such as "a o nd", not {quoted(repr(text))}.')
    tokens = (token.strip(_QUOTES) for token in bean_set.letters_of(text).translate(_TIDY).split())
    return [token for token in tokens if token]


def _pool_faces(token: str, bean_set: BeanSet) -> list[str]:
    if counted := re.fullmatch(_COUNTED_BEAN, token):
        return _pool_faces(counted["bean"], bean_set) * int(counted["count"])
    if re.fullmatch(_BEAN_FACES, token):
        faces = token.split("/")
        for face in faces:
            bean_set.require(face, " ".join(face))
        if len({bean_set.kind(face) for face in faces}) > 1:
            why = because("not_one_bean", text=quoted(token), faces=bean_set.describe(faces[0]))
            raise explained(NotationError, why)
        return faces[:1]
    if len(token) > 8 * limits.POOL_BEANS:
        raise too_many_beans()
    scanned = _scan(token, _POOL_BEAN, _POOL_BLANK)
    faces = [bean["double"] or bean["single"] or BLANK for bean in scanned]
    for face in faces:
        if face != BLANK:
            bean_set.require(face, " ".join(face))
    return faces


def _scan(token: str, pattern: str, about_blanks: Reason) -> Iterator[re.Match[str]]:
    at, match = 0, re.compile(pattern).match
    while at < len(token):
        bean = match(token, at)
        if bean is None:
            raise explained(NotationError, *_fault(quoted(token), token[at:], about_blanks))
        yield bean
        at = bean.end()


def _fault(text: str, rest: str, about_blanks: Reason) -> list[Reason]:
    """Why no bean begins at `rest`, and what to type."""
    mark, about_doubles = rest[0], because("typing_a_double")
    facts = {"text": text, "mark": quoted(mark), "code_point": f"U+{ord(mark):04X}"}
    if re.match(r"\[[?_.*-]?\]", rest):
        return [because("empty_brackets", **facts), about_blanks]
    if mark == "[" and not re.match(r"\[[^\[]*\]", rest):
        return [because("never_closed", **facts), about_doubles]
    if mark in "[]":
        return [
            because("not_two_letters" if mark == "[" else "never_opened", **facts),
            about_doubles,
        ]
    if mark == "(" and ")" not in rest:
        return [because("never_closed", **facts), about_blanks]
    if mark in "()?_":
        return [because("unreadable_blank", **facts), about_blanks]
    fault = because("not_a_letter" if mark.isascii() else "foreign_sign", **facts)
    # Other games and solvers write a blank as a dot, a star, a dash, a box or a zero.
    return [fault] if mark.isalpha() or mark == "'" else [fault, about_blanks]


def too_many_beans() -> LimitError:
    return LimitError(f"the pool is past the limit of {limits.POOL_BEANS:,} beans. Give fewer.")
