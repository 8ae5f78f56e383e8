"""What to watch for in the next flip."""

from itertools import islice
from typing import NamedTuple

from ..rules.notation import Pool
from ..rules.odds import flip_chance
from ..rules.play import Play, swing
from ..rules.position import Position
from .difficulty import difficulty_of
from .engine import Engine
from .filters import EVERY_PLAY, Filters
from .reach import Reach

_READ = 200  # the most plays for each bean and target
_POINTS_FOR_A_BEAN = 4  # A play that is harder by so much must swing one bean more.


class Opening(NamedTuple):
    """A play that one more bean would open."""

    bean: str
    chance: float  # that the next flip turns up at least one such bean
    play: Play


def near(
    engine: Engine,
    position: Position,
    side: int,
    reach: Reach,
    filters: Filters = EVERY_PLAY,
) -> list[Opening]:
    """For each bean that may still be face down, the best play within reach that it would open.

    The likeliest come first.
    """
    reach = reach.narrowed(engine.judge_vocab, filters)
    search, pool = engine.volunteering(reach.vocab), Pool(position.pool)
    volunteered = engine.vocabulary(reach.vocab).volunteered
    if filters.pattern:
        volunteered &= engine.matching(filters.pattern)
    every_face = [kind.faces[0] for kind in engine.bean_set.kinds]
    in_pool = dict(zip(every_face, engine.bean_set.tally(pool.faces), strict=False))
    chances = {face: flip_chance(face, position, engine.bean_set) for face in every_face}
    faces = [face for face in every_face if chances[face]]
    flipped = {face: Pool((*pool.faces, face)) for face in faces}
    best: dict[str, tuple[float, Play]] = {}
    lexicon, shortest = engine.lexicon, engine.rules.min_length
    for target in position.targets(side):
        if target.action not in reach.actions:
            continue
        within = reach.filters(target.action, shortest)
        # A new play needs the new bean, so it adds every bean of that kind in the pool too.
        most_added = min(reach.add if target.laid else within.max_length, engine.lexicon.longest)
        old_beans = len(target.laid or ())
        at_best = swing(target.action, old_beans + most_added, old_beans)
        hopeful = [
            face
            for face in faces
            if in_pool[face] < most_added and (face not in best or best[face][0] < at_best)
        ]
        if not hopeful:
            continue
        now = engine.find(search, target, pool, within._replace(add=None))
        closed = volunteered
        for tier in now.tiers:
            closed &= ~tier.words.as_bits()
        among_closed = engine.searches.over(closed)
        for face in hopeful:
            found = engine.find(among_closed, target, flipped[face], within)
            for play in islice(engine.ranked([found]), _READ):
                if face in best and play.swing <= best[face][0]:
                    break
                if reach.holds(play, lexicon, shortest):
                    worth = play.swing - difficulty_of(play, lexicon) / _POINTS_FOR_A_BEAN
                    if face not in best or worth > best[face][0]:
                        best[face] = worth, play
    opened = [Opening(face, chances[face], play) for face, (_, play) in best.items()]
    return sorted(opened, key=lambda each: (-each.chance, -each.play.swing, each.bean))
