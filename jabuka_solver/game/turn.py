"""What a robot sees when it looks at the table."""

import random
from collections.abc import Iterable
from functools import cached_property

from ..errors import one_of
from ..hints.filters import EVERY_PLAY, Filters, read_filters
from ..hints.results import Plays
from ..hints.risk import Risk, Thief
from ..hints.swings import best_swings
from ..lexicon.lexicon import VOCABS
from ..rules.notation import Pool
from ..rules.play import Play, swing
from ..rules.position import Position, Target, read_position
from ..solver import Solver, engine_of


class Turn:
    """What a strategy is shown: the open table, and the plays that its robot knows.

    `vocab` is the robot's words, by default those of the solver's hints. `rng` becomes `random`.
    """

    def __init__(
        self,
        solver: Solver,
        position: Position,
        side: int = 0,
        vocab: str | None = None,
        rng: random.Random | None = None,
    ) -> None:
        self._engine = engine_of(solver)
        self.solver = solver
        self.position = read_position(position, self._engine.bean_set)
        self.position.require_side(side)
        self.side = side
        self.vocab = self._engine.hint_vocab if vocab is None else one_of("vocab", vocab, VOCABS)
        self.random = random.Random(0) if rng is None else rng

    def plays(
        self,
        *,
        blanks: int | None = None,
        action: str | None = None,
        max_length: int | None = None,
        add: int | None = None,
    ) -> Plays:
        """The legal plays, best first, that spend at most so many blanks."""
        filters = read_filters(action, max_length, add)
        held = self.position.blanks[self.side]
        targets = [target for target in self._swings if target.action in filters.actions]
        return self._find(targets, held if blanks is None else min(held, max(0, blanks)), filters)

    def best(self) -> Play | None:
        """The first of `plays()`, found more quickly."""
        most = max(self._swings.values(), default=0)
        targets = [target for target, best in self._swings.items() if best == most]
        return next(iter(self._find(targets, self.position.blanks[self.side], EVERY_PLAY)), None)

    def risk(self, play: Play) -> Risk:
        """How the opponent with the most blanks could take a play straight back."""
        return self._thief.risk(play)

    @cached_property
    def _swings(self) -> dict[Target, int]:
        return best_swings(self._engine, self.vocab, self.position, self.side)

    @cached_property
    def _thief(self) -> Thief:
        return Thief.facing(self._engine, self.position, self.side, self.vocab)

    def _find(self, targets: Iterable[Target], blanks: int, filters: Filters) -> Plays:
        search, pool = self._engine.search(self.vocab), Pool(self.position.pool, blanks)
        every = []
        for target in targets:
            found = self._engine.find(search, target, pool, filters)
            if blanks == self.position.blanks[self.side]:
                # Knowing the largest play saves looking above it.
                largest = self._swings[target] - swing(target.action, 0, len(target.laid or ()))
                found = found._replace(most_beans=min(found.most_beans, largest))
            every.append(found)
        return self._engine.ranked(every)
