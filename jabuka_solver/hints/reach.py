"""A reach: what a player can see and grab in a race."""

from collections.abc import Collection
from typing import NamedTuple, cast

from .. import limits
from ..errors import one_of
from ..lexicon.lexicon import VOCABS, WELL_KNOWN, Lexicon
from ..names import ReachName, VocabName
from ..rules.play import ACTIONS, Play
from .difficulty import Change, change_in, familiarity_of
from .filters import EVERY_PLAY, Filters

ANY = limits.WORD_LETTERS
FINDS_ALL = 1000  # a skill that no play's difficulty comes near


class Reach(NamedTuple):
    name: ReachName
    vocab: VocabName
    make_letters: int  # the most letters of a make
    add: int  # the most beans that a take or an extension adds, blanks included
    twists: int = ANY  # the most beans of the old word that a take twists
    rearranged_letters: int = ANY  # the most letters of a take that rearranges the old beans
    familiarity: int = 0  # the least, of the new word
    skill: int = FINDS_ALL  # the difficulty of a play that the player finds half the time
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

    def allows(self, change: Change, letters: int) -> bool:
        in_order_or_short = not change.moved or letters <= self.rearranged_letters
        return change.twisted <= self.twists and in_order_or_short

    def holds(self, play: Play, lexicon: Lexicon, min_length: int) -> bool:
        """Whether a play, as it is laid, is within reach."""
        letters = len(play.word)
        return (
            play.action in self.actions
            and letters <= self.most_letters(play.action, min_length)
            and VOCABS.index(play.vocab) <= self.rarity
            and (play.source is None or play.beans - len(play.source) <= self.add)
            and (not self.familiarity or familiarity_of(play.word, lexicon) >= self.familiarity)
            and self.allows(change_in(play), letters)
        )

    def filters(self, action: str, min_length: int) -> Filters:
        """The limits that a search of the index can apply."""
        return Filters(self.actions, self.most_letters(action, min_length), self.add)

    def narrowed(self, vocab: str | None = None, filters: Filters = EVERY_PLAY) -> "Reach":
        return self._replace(
            vocab=smaller_vocab(self.vocab, vocab or self.vocab),
            add=self.add if filters.add is None else min(self.add, filters.add),
            max_length=min(self.max_length, filters.max_length),
            actions=[action for action in self.actions if action in filters.actions],
        )

    def for_thief(self, judge_vocab: str, thief_vocab: str | None) -> "Reach":
        """An opponent knows no word that the judge would refuse, unless `thief_vocab` says so."""
        return self.knowing(thief_vocab) if thief_vocab else self.narrowed(judge_vocab)

    def knowing(self, vocab: str) -> "Reach":
        """With every word of a vocabulary in place of its own words."""
        return self._replace(vocab=cast(VocabName, vocab), familiarity=0)


# Each holds those before it.
REACHES: dict[str, Reach] = {
    reach.name: reach
    for reach in (
        Reach(
            "child",
            "common",
            make_letters=5,
            add=1,
            twists=1,
            rearranged_letters=6,
            familiarity=WELL_KNOWN,
            skill=10,
        ),
        Reach("family", "common", make_letters=8, add=2, twists=2, rearranged_letters=9, skill=18),
        Reach("club", "standard", make_letters=12, add=3, twists=4, skill=32),
        Reach("perfect", "full", make_letters=ANY, add=ANY),
    )
}
USUAL_REACH: ReachName = "family"


class _LeftOut(str):
    def __reduce__(self) -> str:
        return "LEFT_OUT"  # A copy must be the same object.


# A default that reads as the usual reach, but gives way to a solver's or a robot's own.
LEFT_OUT = cast(ReachName, _LeftOut(USUAL_REACH))


def smaller_vocab(one: str, other: str) -> VocabName:
    return cast(VocabName, min(one, other, key=VOCABS.index))


def narrower(reach: Reach, name: ReachName | None) -> Reach:
    """The reach, or the named one if that holds less."""
    names = list(REACHES)
    return REACHES[name] if name and names.index(name) < names.index(reach.name) else reach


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
