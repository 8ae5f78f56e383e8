"""The one position: all that lies open on the table. It holds no face-down bean."""

import functools
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .. import limits
from ..errors import LimitError, OptionError, counted, quoted, require_type, whole_number
from ..support.encodings import fold
from .bean_files import BeanSetLike, load_bean_set
from .beans import BLANK, BeanSet
from .notation import (
    LaidWord,
    LaidWordsLike,
    Pool,
    PoolLike,
    every_laid_word,
    read_blanks,
    to_pool,
    too_many_beans,
)
from .play import Play
from .verdict import Verdict

# What a terminal would obey, what breaks a line or turns it round, and half of a character.
# `str.isprintable` would also bar joined or new emoji, and a phone's non-breaking space.
_CONTROL_CODE = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


class TableWord(NamedTuple):
    laid: LaidWord
    owner: int
    past: tuple[str, ...] = ()  # the spellings that it has had before


class Target(NamedTuple):
    """What a side may play on: the pool alone, or a word to take or to extend."""

    action: str
    laid: LaidWord | None = None
    past: frozenset[str] = frozenset()  # the spellings that the word may not go back to


MAKE = Target("make")


class Position(NamedTuple):
    """A table at one moment. It never changes: `after` returns the next. Sides count from 0."""

    names: tuple[str, ...]
    pool: tuple[str, ...]
    words: tuple[TableWord, ...]
    blanks: tuple[int, ...]  # in each side's hand
    face_down: int

    @classmethod
    def parse(
        cls,
        beans: PoolLike = "",
        *,
        theirs: LaidWordsLike = (),
        mine: LaidWordsLike = (),
        blanks: int = 0,
        their_blanks: int | None = None,
        face_down: int | None = None,
        bean_set: BeanSetLike = "standard",
    ) -> "Position":
        """A position for two, typed as for `solve`. Side 0 holds `mine`, and side 1 `theirs`.

        By default the beans of the bag that were not typed are face down, and the opponent holds
        the dealt blanks that were not typed.
        """
        bean_set = load_bean_set(bean_set)
        pool = to_pool(beans, bean_set, blanks)
        words = [TableWord(laid, 1) for laid in every_laid_word(theirs, bean_set)]
        words += [TableWord(laid, 0) for laid in every_laid_word(mine, bean_set)]
        if len(words) > limits.LAID_WORDS:
            limit_laid_words(len(set(words)))
        if face_down is None:
            typed = len(pool.faces) + sum(len(word.laid.lettered) for word in words)
            face_down = max(0, sum(bean_set.bag) - typed)
        if their_blanks is None:
            their_blanks = unseen_blanks(pool.blanks, [word.laid for word in words], bean_set)
        return cls(
            names=usual_names(2),
            pool=pool.faces,
            words=tuple(words),
            blanks=(pool.blanks, read_blanks("their_blanks", their_blanks)),
            face_down=whole_number("face_down", face_down),
        )

    @property
    def lettered(self) -> list[str]:
        """Internal. The faces of all the beans that lie open, except blanks."""
        return [*self.pool, *(face for word in self.words for face in word.laid.lettered)]

    @property
    def scores(self) -> list[int]:
        """The beans in each side's words."""
        scores = [0] * len(self.names)
        for word in self.words:
            scores[word.owner] += len(word.laid.faces)
        return scores

    def wins(self, side: int, play: Play | Verdict) -> bool:
        """Whether a play ends the game with the side alone in the lead."""
        play = self._read_play(side, play)
        if self.face_down:
            return False
        scores = self.scores_after(side, play)
        own_score = scores.pop(side)
        return own_score > max(scores)

    def scores_after(self, side: int, play: Play) -> list[int]:
        """Internal. Each side's beans once a play is made."""
        scores = self.scores
        scores[side] += play.beans
        if old := self._old_word(side, play):
            scores[old.owner] -= len(old.laid)
        return scores

    def after(self, side: int, play: Play | Verdict, *, owner: int | None = None) -> "Position":
        """The position once a side has made a play that `solve` listed or `check` allowed.

        Where several opponents hold the word that is taken, the leader loses it, or else `owner`.
        """
        play = self._read_play(side, play)
        pool, words, blanks = list(self.pool), list(self.words), list(self.blanks)
        for face in play.added:
            if face == BLANK and blanks[side]:
                blanks[side] -= 1
            elif face in pool:
                pool.remove(face)
            else:
                raise _not_here(play, "a blank" if face == BLANK else f"the bean {face}")
        past: tuple[str, ...] = ()
        if old := self._old_word(side, play, owner):
            if play.word in old.past:
                raise OptionError(
                    f'{old.laid} has been "{play.word}" already. Choose another play.'
                )
            words.remove(old)
            past = (*old.past, old.laid.word)
        words.append(TableWord(play.laid, side, past))
        return Position(self.names, tuple(pool), tuple(words), tuple(blanks), self.face_down)

    def _read_play(self, side: int, given: object) -> Play:
        """A user's play, once it and the side are known to be such."""
        _require_fields(self)
        self.require_side(side)
        play = given.play if isinstance(given, Verdict) else given
        if not isinstance(play, Play):
            raise OptionError(
                f"{quoted(given)} is no legal play. Pass one from solve(), or a legal verdict "
                "from check() with beans."
            )
        return play

    def _old_word(self, side: int, play: Play, owner: int | None = None) -> TableWord | None:
        if play.source is None:
            return None
        for word in self.words_to_play_on(side, play.action, play.word, play.source):
            if owner in (None, word.owner):
                return word
        whose = "the side's own" if play.action == "extend" else "an opponent's"
        raise _not_here(play, f"{play.source} as {whose} word")

    def words_to_play_on(
        self, side: int, action: str, new_word: str, laid: LaidWord | None = None
    ) -> list[TableWord]:
        """Internal. The words that a side could take or extend, with its first choice first."""
        words: Iterable[TableWord] = self.words
        if laid is not None:
            faces, blanks = laid.faces, laid.blanks
            words = [w for w in words if w.laid.faces == faces and w.laid.blanks == blanks]
        own = action == "extend"
        words = [word for word in words if (word.owner == side) == own]
        if len(words) > 1:
            scores = self.scores
            words.sort(key=lambda word: (new_word in word.past, -scores[word.owner]))
        return words

    def targets(self, side: int) -> list[Target]:
        """Internal. The make, then each word to take, then each word to extend."""
        theirs: dict[LaidWord, Target] = {}
        mine: dict[LaidWord, Target] = {}
        for laid, owner, past in self.words:
            action, targets = ("extend", mine) if owner == side else ("take", theirs)
            target = Target(action, laid, frozenset(past))
            if (alike := targets.setdefault(laid, target)) is not target:
                # Of two words that are laid alike, either may be played on.
                targets[laid] = Target(action, laid, target.past & alike.past)
        return [MAKE, *theirs.values(), *mine.values()]

    def pool_for(self, side: int) -> Pool:
        """Internal. The face-up beans, with a side's own blanks."""
        return Pool(self.pool, self.blanks[side])

    def their_blanks(self, side: int) -> int:
        """Internal. The blanks that threaten a side: the most that any one opponent holds."""
        return max(held for other, held in enumerate(self.blanks) if other != side)

    def words_of(self, side: int) -> list[LaidWord]:
        """Internal. A side's own words."""
        return [word.laid for word in self.words if word.owner == side]

    def their_words(self, side: int) -> list[LaidWord]:
        """Internal. The words of all of a side's opponents."""
        return [word.laid for word in self.words if word.owner != side]

    def require_side(self, side: int) -> None:
        """Internal. Refuse a number that names no side."""
        if type(side) is not int or not 0 <= side < len(self.names):
            raise OptionError(f"the sides are 0 to {len(self.names) - 1}, not {quoted(side)}.")

    def __repr__(self) -> str:
        if not (sides := _sides(self)):
            return f"Position{tuple(self)!r}"
        scores = ", ".join(f"{name!r} {beans}" for name, beans, *_ in sides)
        table = f"{counted(len(self.words), 'word')}, {len(self.pool)} in the pool"
        return f"<Position {scores}; {table}, {self.face_down} face down>"

    def __str__(self) -> str:
        from .position_table import as_text  # A hint has no use for it.

        sides = _sides(self)
        return as_text(sides, " ".join(self.pool), self.face_down) if sides else repr(self)

    def _repr_html_(self) -> str | None:
        from .position_table import as_html

        sides = _sides(self)
        return as_html(sides, " ".join(self.pool), self.face_down) if sides else None


def _sides(position: Position) -> list[tuple[str, int, int, str]]:
    """Each one's name, beans, blanks and words. A position that was built wrongly has none."""
    try:
        _require_fields(position)
        hands = zip(position.names, position.scores, position.blanks, strict=True)
        sides = [
            (*hand, " ".join(map(str, position.words_of(side)))) for side, hand in enumerate(hands)
        ]
    except (AttributeError, LookupError, TypeError, ValueError):
        return []
    return sides if all(isinstance(face, str) for face in position.pool) else []


def share_blanks(teams: Sequence[int], bean_set: BeanSet) -> tuple[int, ...]:
    """Two for each player, or if there are too few for that, as many for each side."""
    if 2 * sum(teams) <= bean_set.blanks:
        return tuple(2 * players for players in teams)
    return (bean_set.blanks // len(teams),) * len(teams)


def unseen_blanks(own: int, words: Iterable[LaidWord], bean_set: BeanSet) -> int:
    """What an opponent holds of the blanks that two players are dealt, if nobody says."""
    hand, _ = share_blanks((1, 1), bean_set)
    return max(0, min(hand, 2 * hand - own - sum(len(laid.blanks) for laid in words)))


@functools.cache
def usual_names(sides: int) -> tuple[str, ...]:
    return tuple(f"side {side + 1}" for side in range(sides))


def read_names(names: Sequence[str], sides: int) -> tuple[str, ...]:
    cure = f"give {sides} names, each of 1 to 30 characters with no control code"
    if len(names) != sides:
        raise OptionError(f"{cure}.")
    for name in names:
        if not (isinstance(name, str) and 0 < len(name) <= 30) or re.search(_CONTROL_CODE, name):
            raise OptionError(f"{cure}, not {quoted(name)}.")
    return tuple(names)


def limit_laid_words(count: int) -> None:
    if count > limits.LAID_WORDS:
        raise LimitError(
            f"the position is past the limit of {limits.LAID_WORDS} laid words. Give fewer."
        )


def read_position(position: Position, bean_set: BeanSet) -> Position:
    """A position that a user built, once it is known to be sound for these beans."""
    require_type(position, Position, "Make one with Position.parse.")
    _require_fields(position)
    sides = len(position.names)
    if not 2 <= sides <= limits.PLAYERS or len(position.blanks) != sides:
        raise OptionError(
            f"a position has 2 to {limits.PLAYERS} sides, each with a name and a number of blanks."
        )
    if len(position.pool) > limits.POOL_BEANS:
        raise too_many_beans()
    _require_faces(position.pool, bean_set)
    for word in position.words:
        _require_word(word, sides, bean_set)
    return Position(
        names=tuple(position.names),
        pool=tuple(position.pool),
        words=tuple([word._replace(past=_spellings(word.past)) for word in position.words]),
        blanks=tuple([read_blanks("blanks", held) for held in position.blanks]),
        face_down=whole_number("face_down", position.face_down),
    )


def _require_fields(position: Position) -> None:
    for field in ("names", "pool", "words", "blanks"):
        if not isinstance(value := getattr(position, field), tuple | list):
            raise OptionError(
                f"a position's {field} must be a tuple, not {quoted(value)}. "
                "To read text, use Position.parse."
            )


def _spellings(past: Sequence[str]) -> tuple[str, ...]:
    """Only the letters count, so "POND" and "po[nd]" both bar pond. "nod, pond" bars both."""
    spellings: list[str] = []
    for typed in past:
        parts = ["".join(filter(str.isalpha, part)) for part in re.split(r"[\s,;]", fold(typed))]
        parts = [part for part in parts if part]
        whole_words = all(len(part) >= limits.SHORTEST_WORD for part in parts)
        spellings += parts if whole_words else ["".join(parts)]
    return tuple(spellings)


def _require_word(word: object, sides: int, bean_set: BeanSet) -> None:
    if not (
        isinstance(word, TableWord)
        and isinstance(word.laid, LaidWord)
        and isinstance(word.past, tuple | list)
        and all(isinstance(spelling, str) for spelling in word.past)
    ):
        raise OptionError(
            f"a position cannot hold {quoted(repr(word))}. Write a word as in "
            'TableWord(LaidWord.parse("po[nd]"), owner=1, past=("nod",)).'
        )
    singles = [place for place, face in enumerate(word.laid.faces) if len(face) == 1]
    if not set(word.laid.blanks).issubset(singles):
        raise OptionError(
            f"a blank of {quoted(word.laid.word)} is not on one of its single beans. "
            'Write a word as in LaidWord.parse("pon(d)").'
        )
    if type(word.owner) is not int or not 0 <= word.owner < sides:
        raise OptionError(
            f"the owner of {word.laid} must be a side, 0 to {sides - 1}, not {quoted(word.owner)}."
        )
    if not limits.SHORTEST_WORD <= len(word.laid.word) <= limits.WORD_LETTERS:
        raise LimitError(
            f"{quoted(word.laid)} is past the limits of a laid word. "
            f"Give it {limits.SHORTEST_WORD} to {limits.WORD_LETTERS} letters."
        )
    _require_faces(word.laid.lettered, bean_set)


def _require_faces(faces: Sequence[object], bean_set: BeanSet) -> None:
    for face in faces:
        if type(face) is not str or face not in bean_set.kind_of:
            raise OptionError(
                f"the position holds {quoted(face)}, which no {bean_set.name} bean shows. "
                'Give each bean one face, in lower case, and put blanks in "blanks".'
            )


def _not_here(play: Play, lacking: str) -> OptionError:
    return OptionError(
        f'the play "{play.word}" needs {lacking}, which this position lacks. '
        "Pass a play that was found for this position and this side."
    )
