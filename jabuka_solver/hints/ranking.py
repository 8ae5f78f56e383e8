"""Putting the words that searches found into the order of plays, without listing them all."""

import heapq
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import product
from operator import attrgetter
from typing import NamedTuple

from ..index.bits import between
from ..index.query import Tier, WordSet
from ..lexicon.lexicon import VOCAB_BITS, VOCABS, Lexicon
from ..rules.laying import BeansAtHand
from ..rules.notation import LaidWord
from ..rules.play import Play, swing

# With many words of blanks on the table, one rank may hold millions of plays.
_MOST_LISTED = 50_000
_MERGING_COSTS = 8  # About so many plays can be listed in the time that one is merged.
_IDS_AT_ONCE = 1024


class Found(NamedTuple):
    """What one search found, and which of its words are wanted."""

    at_hand: BeansAtHand
    tiers: list[Tier]
    shortest: int
    longest: int
    most_beans: int


class _RankedTier(NamedTuple):
    at_hand: BeansAtHand
    tier: Tier
    lengths: range
    bonus: int  # A play's swing is its letters plus this.


class Ranking:
    """Plays as sets of word ids. A rank is the plays with one swing and one number of blanks.

    Ranks are numbered from the best, and only those that are read become objects.
    """

    def __init__(self, found: Iterable[Found], lexicon: Lexicon) -> None:
        self._found, self._lexicon = [each for each in found if each.tiers], lexicon

    @cached_property
    def total(self) -> int:
        return sum(words.count(start, stop) for words, start, stop in self._id_ranges())

    def count_words(self) -> int:
        """How many different words the plays spell."""
        spelled = 0
        for words, start, stop in self._id_ranges():
            spelled |= between(words.as_bits(), start, stop) << start
        return spelled.bit_count()

    def best(self, count: int) -> list[Play] | None:
        """The first plays, if there is a quicker way to them than by their ranks."""
        return None

    def count_ranks(self) -> int:
        return len(self._ranks)

    def size(self, rank: int) -> int:
        first_id = self._lexicon.first_id
        return sum(
            ranked.tier.words.count(first_id[letters], first_id[letters + 1])
            for ranked, letters in self._tiers_in(rank)
        )

    def plays(self, rank: int, wanted: int = _MOST_LISTED) -> Iterable[Play]:
        """A rank's plays, by vocabulary and then alphabetically. About `wanted` will be read."""
        first_id, tiers, size = self._lexicon.first_id, [], 0
        for ranked, letters in self._tiers_in(rank):
            if count := ranked.tier.words.count(first_id[letters], first_id[letters + 1]):
                tiers.append((ranked, letters))
                size += count
        if size > min(_MOST_LISTED, _MERGING_COSTS * (wanted + len(tiers))):
            return self._merged(tiers)
        return self._listed(tiers)

    def _merged(self, tiers: list[tuple[_RankedTier, int]]) -> Iterator[Play]:
        """`_listed`, but only the plays that are read are made."""
        for rarity in range(len(VOCABS)):
            of_rarity = [self._of_rarity(ranked, letters, rarity) for ranked, letters in tiers]
            yield from heapq.merge(*of_rarity, key=attrgetter("word"))

    def _of_rarity(self, ranked: _RankedTier, letters: int, rarity: int) -> Iterator[Play]:
        lexicon, (at_hand, tier, _, _) = self._lexicon, ranked
        beans, end = letters - tier.doubles, lexicon.first_id[letters + 1]
        for start in range(lexicon.first_id[letters], end, _IDS_AT_ONCE):
            for word_id in tier.words.ids(start, min(start + _IDS_AT_ONCE, end)):
                if lexicon.rarity(word_id) == rarity:
                    yield Play(at_hand, lexicon.word(word_id), beans, tier.blanks, VOCABS[rarity])

    def _listed(self, tiers: list[tuple[_RankedTier, int]]) -> list[Play]:
        lexicon, first_id, tags = self._lexicon, self._lexicon.first_id, self._lexicon.tags
        by_rarity: dict[int, list[Play]] = {}
        for (at_hand, tier, _, _), letters in tiers:
            ids = tier.words.ids(first_id[letters], first_id[letters + 1])
            beans, blanks = letters - tier.doubles, tier.blanks
            for word_id, word in zip(ids, lexicon.words_of_length(ids, letters), strict=True):
                rarity = tags[word_id] & VOCAB_BITS
                play = Play(at_hand, word, beans, blanks, VOCABS[rarity])
                by_rarity.setdefault(rarity, []).append(play)
        plays = []
        for rarity in sorted(by_rarity):
            if len(tiers) > 1:  # The words of one tier are in order already.
                by_rarity[rarity].sort(key=attrgetter("word"))
            plays += by_rarity[rarity]
        return plays

    def _lengths(self, found: Found, tier: Tier) -> range:
        longest = min(found.longest, found.most_beans + tier.doubles, self._lexicon.longest)
        return range(min(found.shortest, longest + 1), longest + 1)

    def _up_to_longest(self, words: WordSet, lengths: range) -> range:
        """The lengths as far as the longest of these words."""
        first_id = self._lexicon.first_id

        def too_long(letters: int) -> bool:
            return not words.count(first_id[letters], first_id[lengths.stop])

        return lengths[: bisect_left(lengths, True, key=too_long)]

    def _id_ranges(self) -> Iterator[tuple[WordSet, int, int]]:
        """Each tier's words, and the ids between which the wanted ones lie."""
        first_id = self._lexicon.first_id
        for found in self._found:
            for tier in found.tiers:
                lengths = self._lengths(found, tier)
                yield tier.words, first_id[lengths.start], first_id[lengths.stop]

    @cached_property
    def _tiers_by_blanks(self) -> dict[int, list[_RankedTier]]:
        """Each list is in the order that breaks ties between plays of one word."""
        tiers: dict[int, list[_RankedTier]] = {}
        for found in sorted(self._found, key=_by_target):
            at_hand = found.at_hand
            bonus = swing(at_hand.action, 0, len(at_hand.source or ()))
            for tier in found.tiers:
                lengths = self._lengths(found, tier)
                # With beans enough for any word, most of the best ranks would be empty.
                if self._lexicon.longest in lengths:
                    lengths = self._up_to_longest(tier.words, lengths)
                if lengths:
                    ranked = _RankedTier(at_hand, tier, lengths, bonus - tier.doubles)
                    tiers.setdefault(tier.blanks, []).append(ranked)
        return tiers

    @cached_property
    def _ranks(self) -> list[tuple[int, int]]:
        """Each swing and number of blanks that a play may have, best first."""
        every = [ranked for tiers in self._tiers_by_blanks.values() for ranked in tiers]
        if not every:
            return []
        most = max(ranked.lengths[-1] + ranked.bonus for ranked in every)
        least = min(ranked.lengths[0] + ranked.bonus for ranked in every)
        return list(product(range(most, least - 1, -1), sorted(self._tiers_by_blanks)))

    def _tiers_in(self, rank: int) -> Iterator[tuple[_RankedTier, int]]:
        """The tiers that may have plays in a rank, each with the length of its words there."""
        rank_swing, blanks = self._ranks[rank]
        for ranked in self._tiers_by_blanks[blanks]:
            if (letters := rank_swing - ranked.bonus) in ranked.lengths:
                yield ranked, letters


def action_and_source(action: str, source: LaidWord | None) -> tuple[str, str]:
    """The order that breaks a tie between plays of one word."""
    return action, "" if source is None else str(source)


def _by_target(found: Found) -> tuple[str, str]:
    return action_and_source(found.at_hand.action, found.at_hand.source)
