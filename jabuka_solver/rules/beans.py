"""Kinds of bean, and the set that a game is played with."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..errors import NotationError
from ..limits import WORD_LETTERS
from ..reasons import because, explained
from ..support.encodings import fold, spell_out

BLANK = "?"
_JOINED = "ßœæ"  # two letters run together, and no accent


class Kind(NamedTuple):
    """All the beans with the same faces."""

    faces: tuple[str, ...]
    in_bag: int
    source: str = ""

    @property
    def double(self) -> bool:
        return len(self.faces[0]) == 2

    def __str__(self) -> str:
        return "/".join(self.faces)


class BeanSet:
    """The kinds of bean in a game, numbered with the singles first."""

    def __init__(self, name: str, kinds: Iterable[Kind], blanks: int, estimated: bool) -> None:
        self.name = name
        self.kinds = tuple(sorted(kinds, key=lambda kind: kind.double))
        self.blanks = blanks
        self.estimated = estimated
        self.accents: str | None = None  # The table chooses it with its lists. It is not stored.
        self.kind_of = {face: k for k, kind in enumerate(self.kinds) for face in kind.faces}
        self.doubles = frozenset(face for face in self.kind_of if len(face) == 2)
        self.plain_tokens = frozenset([*self.kind_of, BLANK])
        self.first_double = sum(not kind.double for kind in self.kinds)
        # Letters that no single bean shows share one more number, which no pool ever holds.
        self.no_kind = len(self.kinds)
        self.bag = [*(kind.in_bag for kind in self.kinds), 0]  # how many of each kind
        # Enough of every kind for any word.
        self.plenty = [WORD_LETTERS] * self.no_kind + [0]

    def __repr__(self) -> str:
        return f"<BeanSet {self.name!r}, {len(self.kinds)} kinds>"

    def same_faces_as(self, other: "BeanSet") -> bool:
        """If so, one index serves both."""
        return [kind.faces for kind in self.kinds] == [kind.faces for kind in other.kinds]

    def same_beans_as(self, other: "BeanSet") -> bool:
        return self.same_faces_as(other) and (self.bag, self.blanks) == (other.bag, other.blanks)

    def same_as(self, other: "BeanSet") -> bool:
        """In all but its name and its sources."""
        return self.same_beans_as(other) and self.estimated == other.estimated

    def with_accents(self, accents: str | None) -> "BeanSet":
        if accents == self.accents:
            return self
        beans = BeanSet(self.name, self.kinds, self.blanks, self.estimated)
        beans.accents = accents
        return beans

    def letters_of(self, typed: str) -> str:
        """What was typed, in the letters that beans show. It must agree with how a list is read.

        Where words with accents are skipped, an accent stays, and so is on no bean and in no word.
        """
        if self.accents == "ae":
            return spell_out(typed)
        if self.accents != "skip" or typed.isascii():
            return fold(typed)
        import unicodedata

        signs = unicodedata.normalize("NFKC", typed).lower()
        return "".join(
            sign if unicodedata.category(sign)[0] in "LM" and sign not in _JOINED else fold(sign)
            for sign in signs
        )

    def kind(self, face: str) -> int:
        return self.kind_of.get(face, self.no_kind)

    def kinds_of(self, faces: Iterable[str]) -> list[int]:
        kind_of, no_kind = self.kind_of.get, self.no_kind
        return [kind_of(face, no_kind) for face in faces]

    def tally(self, faces: Iterable[str]) -> list[int]:
        """How many of the faces belong to each kind."""
        counts = [0] * (self.no_kind + 1)
        kind_of, no_kind = self.kind_of.get, self.no_kind
        for face in faces:
            counts[kind_of(face, no_kind)] += 1
        return counts

    def faces_of(self, face: str) -> tuple[str, ...]:
        """Every face of the bean that shows this one."""
        return self.kinds[self.kind_of[face]].faces if face in self.kind_of else (face,)

    def describe(self, face: str) -> str:
        """A face with its bean's other faces: "p" gives "p/d"."""
        return "/".join([face, *(other for other in self.faces_of(face) if other != face)])

    def require(self, face: str, as_singles: str) -> None:
        """Refuse a face that no bean shows. `as_singles` is what the user may have meant."""
        if face in self.kind_of:
            return
        if len(face) == 1:
            raise explained(NotationError, because("no_such_face", face=face))
        doubles = " ".join(str(kind) for kind in self.kinds if kind.double)
        code = "not_a_double" if doubles else "no_doubles"
        raise explained(
            NotationError, because(code, face=face, singles=as_singles, doubles=doubles)
        )

    def count_ways(self, word: str) -> int:
        """How many ways there are to lay a word, counted without listing them."""
        before, ways = 1, 1
        for i in range(1, len(word)):
            # A way ends in a single after any way so far, or in a double after any way before.
            ending_in_double = before if word[i - 1 : i + 1] in self.doubles else 0
            before, ways = ways, ways + ending_in_double
        return ways

    def ways(self, word: str) -> Iterator[tuple[str, ...]]:
        """The faces of every way to lay a word, beginning with all singles."""
        yield tuple(word)
        for i in range(len(word) - 1):
            if word[i : i + 2] in self.doubles:
                for rest in self.ways(word[i + 2 :]):
                    yield (*word[:i], word[i : i + 2], *rest)
