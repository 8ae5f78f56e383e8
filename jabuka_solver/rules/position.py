"""All that a player may see. It holds no face-down bean."""

from collections.abc import Sequence
from typing import NamedTuple

from ..hints.filters import View
from .beans import BLANK
from .notation import LaidWord, Pool
from .play import Play


class TableWord(NamedTuple):
    laid: LaidWord
    owner: int
    past: tuple[str, ...] = ()  # the spellings that it has had before


class Position(NamedTuple):
    """Sides are numbered from 0."""

    names: tuple[str, ...]
    pool: tuple[str, ...]
    words: tuple[TableWord, ...]
    blanks: tuple[int, ...]  # in each side's hand
    face_down: int

    @property
    def scores(self) -> list[int]:
        """The beans in each side's words."""
        scores = [0] * len(self.names)
        for word in self.words:
            scores[word.owner] += len(word.laid)
        return scores

    def wins(self, side: int, play: Play) -> bool:
        """Whether a play ends the game with the side alone in the lead."""
        scores = self.scores
        scores[side] += play.beans
        if old := self._old(side, play):
            scores[old.owner] -= len(old.laid)
        return not self.face_down and scores.pop(side) > max(scores)

    def _after(
        self, side: int, laid: LaidWord, added: Sequence[str], old: TableWord | None
    ) -> "Position":
        """The table after a legal play."""
        pool, words, blanks = list(self.pool), list(self.words), list(self.blanks)
        for face in added:
            if face == BLANK:
                blanks[side] -= 1
            else:
                pool.remove(face)
        if old:
            words.remove(old)
        words.append(TableWord(laid, side, (*old.past, old.laid.word) if old else ()))
        return Position(self.names, tuple(pool), tuple(words), tuple(blanks), self.face_down)

    def _old(self, side: int, play: Play) -> TableWord | None:
        return self._targets(side, play.action, play.word, play.source)[0] if play.source else None

    def _targets(
        self, side: int, action: str, word: str, laid: LaidWord | None = None
    ) -> list[TableWord]:
        """The words that a side could take or extend, with the one that it would choose first."""
        scores, own = self.scores, action == "extend"
        words = [w for w in self.words if (w.owner == side) == own and laid in (None, w.laid)]
        return sorted(words, key=lambda w: (word in w.past, -scores[w.owner]))

    def _view(self, side: int) -> View:
        # Of two words that are laid alike, either may be played on.
        past: dict[tuple[str, LaidWord], frozenset[str]] = {}
        for word in self.words:
            key = ("extend" if word.owner == side else "take", word.laid)
            past[key] = past[key] & set(word.past) if key in past else frozenset(word.past)
        theirs, mine = ([laid for a, laid in past if a == action] for action in ("take", "extend"))
        return View(Pool._unchecked(self.pool, self.blanks[side]), theirs, mine, past)
