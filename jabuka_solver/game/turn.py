"""What a robot sees when it looks at the table."""

import random
from functools import cached_property, partial
from numbers import Real
from typing import cast

from ..advice.advisor import advise, read_question
from ..advice.dice import SIDES, dice_for, player_dice
from ..advice.risk import Risk, Risks
from ..advice.tips import Advice
from ..errors import OptionError, one_of, quoted, require_type
from ..hints.filters import read_filters
from ..hints.reach import (
    LEFT_OUT,
    USUAL_REACH,
    narrower,
    read_reach,
    read_reaches,
    read_thief,
)
from ..hints.results import Plays, plays_where
from ..lexicon.lexicon import VOCABS
from ..names import ActionName, ReachName, VocabName
from ..rules.play import Play, require_play
from ..rules.position import Position, read_position
from ..solver import Solver, engine_of
from .referee import Game


class Turn:
    """What a strategy is shown: the open table, and the plays that its robot knows.

    `vocab` is the robot's words, by default those of the solver's hints. `rng` becomes `random`.
    With a `reach`, its plays and its advice keep within that.
    """

    _seed: int | None = None  # of its game

    def __init__(
        self,
        solver: Solver,
        position: Position,
        side: int = 0,
        vocab: VocabName | None = None,
        rng: random.Random | None = None,
        reach: ReachName | None = None,
    ) -> None:
        engine = engine_of(solver)
        position = read_position(position, engine.bean_set)
        position.require_side(side)
        words = engine.hint_vocab if vocab is None else one_of("vocab", vocab, VOCABS)
        rng = random.Random(0) if rng is None else rng
        require_type(rng, random.Random, "For rng, pass one such as random.Random(1).")
        if reach is not None:
            words = read_reach("reach", reach).narrowed(words).vocab
        self._begin(solver, position, side, cast(VocabName, words), reach, None)
        self.random = rng

    @classmethod
    def in_game(
        cls, game: Game, side: int, vocab: VocabName, dice: int, reach: ReachName | None = None
    ) -> "Turn":
        """Internal. The referee's position needs no check, which would slow a simulation."""
        turn = cls.__new__(cls)
        turn._begin(game.solver, game.position, side, vocab, reach, dice)
        turn._seed = game.seed
        return turn

    def _begin(
        self,
        solver: Solver,
        position: Position,
        side: int,
        vocab: VocabName,
        reach: ReachName | None,
        dice: int | None,
    ) -> None:
        self.solver, self.position, self.side, self.vocab = solver, position, side, vocab
        self.reach, self._engine, self._dice = reach, engine_of(solver), dice

    def __repr__(self) -> str:
        reach = f", {self.reach} reach" if self.reach else ""
        name = self.position.names[self.side]
        return f"<Turn of {name!r}, {self.vocab} words{reach}, at {self.position!r}>"

    @cached_property
    def random(self) -> random.Random:
        """Seeding takes long, and few strategies need it."""
        return random.Random(self._dice)

    def plays(
        self,
        *,
        blanks: int | None = None,
        action: ActionName | None = None,
        max_length: int | None = None,
        add: int | None = None,
        reach: ReachName | None = None,
    ) -> Plays:
        """The legal plays, best first, that spend at most so many blanks, within a reach."""
        filters = read_filters(action, max_length, add)
        position = self.position
        if blanks is not None:
            if not isinstance(blanks, int | Real):
                raise OptionError(f"blanks is the most to spend, such as 0, not {quoted(blanks)}.")
            held = list(position.blanks)
            held[self.side] = int(min(held[self.side], max(0, blanks)))
            position = position._replace(blanks=tuple(held))
        engine = self._engine
        if (reach := self.reach if reach is None else reach) is None:
            return engine.plays(position, self.side, filters, self.vocab)
        within = narrower(read_reach("reach", reach), self.reach).narrowed(self.vocab, filters)
        shortest = engine.rules.min_length
        filters = filters._replace(
            add=within.add, make_letters=within.most_letters("make", shortest)
        )
        plays = engine.plays(position, self.side, filters, within.vocab)
        return plays_where(
            plays, partial(within.holds, lexicon=engine.lexicon, min_length=shortest)
        )

    def best(self) -> Play | None:
        """The first of `plays()`."""
        return next(iter(self.plays()[:1]), None)

    def advise(
        self,
        *,
        reach: ReachName | None = LEFT_OUT,
        their_reach: ReachName | None = None,
        think: int = 0,
        seed: int | None = None,
        limit: int | None = 10,
    ) -> Advice:
        """As `Solver.advise`, in the robot's words.

        A reach that is left out, or None, is the robot's if it has one, and else "family".
        By default the seed comes from `random`.
        """
        if reach is None or reach is LEFT_OUT:
            reach = self.reach or USUAL_REACH
        own, other = read_reaches(reach, their_reach)
        own = narrower(own, self.reach).narrowed(self.vocab)
        question = read_question(own, other, think, self.dice() if seed is None else seed, limit)
        return advise(self._engine, self.position, self.side, question)

    def dice(self) -> int:
        """Internal. In a match these are the dice that a compiled game would roll here."""
        return int(self.random.random() * SIDES) if self._dice is None else self._dice

    def player_dice(self) -> int:
        """Internal. The same, for what a built-in robot notices."""
        return self.dice() if self._seed is None else player_dice(dice_for(self._seed), self.side)

    def risk(
        self,
        play: Play,
        *,
        their_reach: ReachName = USUAL_REACH,
        thief_vocab: VocabName | None = None,
    ) -> Risk:
        """How the opponent with the most blanks could take a play straight back."""
        require_play(play)
        reach = read_thief(their_reach, thief_vocab, self._engine.judge_vocab)
        return Risks(self._engine, reach, self.position, self.side).of(play)
