"""A reach: what a player can see and grab in a race."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from .. import limits
from ..errors import one_of
from ..lexicon.lexicon import VOCABS
from ..rules.play import ACTIONS, Play
from .filters import EVERY_PLAY, Filters

ANY = limits.WORD_LETTERS
KEPT_WHOLE = 1.5  # the most by which a play's ease can pass its swing


class Reach(NamedTuple):
    name: str
    vocab: str
    make_letters: int  # the most letters of a make
    add: int  # the most beans that a take or an extension adds, blanks included
    max_length: int = ANY  # the most letters of any play
    actions: Collection[str] = ACTIONS

    @property
    def rarity(self) -> int:
        """The place of its vocabulary in VOCABS."""
        return VOCABS.index(self.vocab)

    def most_letters(self, action: str, min_length: int) -> int:
        """Whatever the house rules, a make of the shortest legal length is within reach."""
        longest = max(self.make_letters, min_length) if action == "make" else ANY
        return min(self.max_length, longest)

    def filters(self, action: str, min_length: int) -> Filters:
        """The same limits, for a search of the index."""
        return Filters(self.actions, self.most_letters(action, min_length), self.add)

    def narrowed(self, vocab: str | None = None, filters: Filters = EVERY_PLAY) -> "Reach":
        return self._replace(
            vocab=min(self.vocab, vocab or self.vocab, key=VOCABS.index),
            add=self.add if filters.add is None else min(self.add, filters.add),
            max_length=min(self.max_length, filters.max_length),
            actions=[action for action in self.actions if action in filters.actions],
        )

    def for_thief(self, judge_vocab: str, thief_vocab: str | None) -> "Reach":
        """An opponent knows no word that the judge would refuse, unless `thief_vocab` says so."""
        return self._replace(vocab=thief_vocab) if thief_vocab else self.narrowed(judge_vocab)


REACHES = {
    reach.name: reach
    for reach in (
        Reach("child", "common", make_letters=5, add=1),
        Reach("family", "common", make_letters=8, add=2),
        Reach("club", "standard", make_letters=12, add=3),
        Reach("perfect", "full", make_letters=ANY, add=ANY),
    )
}
USUAL_REACH = "family"


def read_reach(option: str, name: object) -> Reach:
    return REACHES[one_of(option, name, REACHES)]


def read_reaches(reach: object, their_reach: object) -> tuple[Reach, Reach]:
    """The player's reach, and the opponents', which is the same unless it is given."""
    own = read_reach("reach", reach)
    return own, own if their_reach is None else read_reach("their_reach", their_reach)


def read_thief(reach: object, vocab: object, judge_vocab: str) -> Reach:
    """The opponents' reach for risks, from a user's `their_reach` and `thief_vocab`."""
    own_words = None if vocab is None else one_of("thief_vocab", vocab, VOCABS)
    their_reach = read_reach("their_reach", USUAL_REACH if reach is None else reach)
    return their_reach.for_thief(judge_vocab, own_words)


def ease(play: Play) -> float:
    """Swing, less the trouble: twists cost time, and an old word kept whole is seen at once."""
    return _untwisted_ease(play) - 1.5 * len(play.twists)


def _untwisted_ease(play: Play) -> float:
    kept_whole = play.source is not None and play.source.word in play.word
    return play.swing + KEPT_WHOLE * kept_whole


def easiest_of(plays: Iterable[Play], best: Play | None = None) -> Play | None:
    """The first with the most ease, unless `best` has as much. Few need to be laid out."""
    to_beat = ease(best) if best else float("-inf")
    for play in plays:
        if _untwisted_ease(play) > to_beat and ease(play) > to_beat:
            best, to_beat = play, ease(play)
    return best
