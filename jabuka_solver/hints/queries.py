"""The rules for one target, as the numbers that a search takes."""

import operator
from functools import cached_property

from .. import limits
from ..index.query import Query, Search
from ..lexicon.lexicon import Lexicon
from ..rules.beans import BeanSet
from ..rules.house import HouseRules
from ..rules.laying import BeansAtHand
from ..rules.notation import Pool
from ..rules.play import swing
from ..rules.position import Target
from .ranking import Found, action_and_source


class Sought:
    """The plays on one target, whatever the pool. So it serves for as long as a word stays."""

    def __init__(
        self,
        lexicon: Lexicon,
        bean_set: BeanSet,
        rules: HouseRules,
        target: Target,
        longest: int,
        add: int | None,
    ) -> None:
        """The new word has at most `longest` letters, and `add` beans more than the old one."""
        self._bean_set, self._rules, self._target = bean_set, rules, target
        action, old, _ = target
        faces, lettered = ((), ()) if old is None else (old.faces, old.lettered)
        letters, self._most_beans = len("".join(faces)), limits.WORD_LETTERS
        if faces and add is not None:
            longest, self._most_beans = min(longest, letters + 2 * add), len(faces) + add
        # In an extension a blank keeps its letter, so it is as good as that letter's bean.
        keep, must_use = (faces, faces) if action == "extend" else ((), lettered)
        need, old_blanks = bean_set.tally(must_use), len(faces) - len(must_use)
        gaps, barred = rules.open_gaps(), barred_ids(lexicon, rules, target)
        self._query = Query(
            need, need, 0, old_blanks, rules.min_length, longest, keep, gaps, barred
        )
        self.order = action_and_source(action, old)
        self._bonus, self._old_letters = swing(action, 0, len(faces)), letters

    @cached_property
    def packed(self) -> bytes:
        from ..index.packing import pack_target  # A single hint has no use for it.

        return pack_target(self._query, self._bonus, self._most_beans, self._old_letters)

    def at_hand(self, pool: Pool) -> BeansAtHand:
        action, old, _ = self._target
        return BeansAtHand(action, old, pool, self._bean_set, self._rules)

    def found_by(self, search: Search, pool: Pool, tally: list[int]) -> Found:
        """`tally` is the pool's, which all of a position's targets share."""
        old = self._query
        query = Query(list(map(operator.add, tally, old.need)), old.need, pool.blanks, *old[3:])
        beans = len(pool.faces) + pool.blanks + len(self._target.laid or ())
        tiers, most_beans = search.tiers(query), min(beans, self._most_beans)
        return Found(self.at_hand(pool), tiers, query.shortest, query.longest, most_beans)


def barred_ids(lexicon: Lexicon, rules: HouseRules, target: Target) -> list[int]:
    """The ids of the words that the old word may not become."""
    if target.laid is None:
        return []
    spellings = rules.barred_spellings(target.action, target.laid.word)
    ids = map(lexicon.find, [*spellings, *target.past])
    return [word_id for word_id in ids if word_id is not None]
