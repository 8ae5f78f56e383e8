"""Risks, from an opponent who takes only what is within a reach."""

from collections.abc import Iterable

from ..hints.engine import Engine
from ..hints.reach import Reach
from ..hints.risk import Risk, Thief
from ..rules.play import Play
from ..rules.position import Target
from .open_plays import OpenPlays, Source


class ThiefInReach(Thief):
    """Any way to lay a take counts, if that way is within the reach."""

    def __init__(
        self, engine: Engine, reach: Reach, blanks: int | None, targets: Iterable[Target] = ()
    ) -> None:
        super().__init__(engine, reach.vocab, blanks, targets)
        self.reach = reach

    def risk(self, play: Play) -> Risk:
        engine, pool = self.engine, self.pool_after(play)
        plays = OpenPlays(engine, engine.nodes(self.reach.vocab))
        source = Source(self.target(play), None, play.beans, engine.bean_set.tally(pool.faces))
        takes = list(plays.on(source, pool.blanks, self.reach))
        words = {plays.word_id(node) for take in takes for node in plays.legal(take, take.nodes)}
        worst = plays.largest(takes)
        return Risk(play, len(words), plays.to_play(*worst, pool) if worst else None)


def thief_for(
    engine: Engine,
    reach: Reach | None,
    vocab: str | None,
    blanks: int | None,
    targets: Iterable[Target],
) -> Thief:
    """With no reach, one that adds any number of beans. A vocabulary overrules the reach's."""
    if reach is None:
        return Thief(engine, vocab or engine.hint_vocab, blanks, targets)
    reach = reach._replace(vocab=vocab) if vocab else reach.narrowed(engine.judge_vocab)
    return ThiefInReach(engine, reach, blanks, targets)
