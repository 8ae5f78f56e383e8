"""How much of the opponents' table lies open. The quick value sees only one play of it."""

from ..advice.open_plays import OpenPlays
from ..hints.engine import Engine
from ..hints.reach import Reach
from ..rules.play import swing
from ..rules.position import Position


def open_takes(engine: Engine, position: Position, side: int, reach: Reach) -> list[int]:
    """The largest swing on each word that a side could take without a blank."""
    plays, swings = OpenPlays(engine, engine.nodes(reach.vocab)), []
    table = position._replace(blanks=(0,) * len(position.names))
    takes = reach._replace(actions=["take"])
    for word in position.words:
        if found := plays.largest(plays.of_side(table._replace(words=(word,)), side, takes)):
            swings.append(swing("take", found[0].same_beans.beans, len(word.laid)))
    return swings
