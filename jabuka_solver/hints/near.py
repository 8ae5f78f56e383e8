"""What to watch for in the next flip."""

from typing import NamedTuple

from ..rules.notation import Pool
from ..rules.odds import flip_chance
from ..rules.play import Play, swing
from ..rules.position import Position
from .engine import Engine
from .filters import EVERY_PLAY, Filters
from .reach import KEPT_WHOLE, Reach, ease, easiest_of

_WEIGHED = 12  # plays for each bean and target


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
    easiest: dict[str, Play] = {}
    for target in position.targets(side):
        if target.action not in reach.actions:
            continue
        within = reach.filters(target.action, engine.rules.min_length)
        # A new play needs the new bean, so it adds every bean of that kind in the pool too.
        most_added = min(reach.add if target.laid else within.max_length, engine.lexicon.longest)
        old_beans = len(target.laid or ())
        at_best = swing(target.action, old_beans + most_added, old_beans) + KEPT_WHOLE
        hopeful = [
            face
            for face in faces
            if in_pool[face] < most_added and (face not in easiest or ease(easiest[face]) < at_best)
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
            if best := easiest_of(engine.ranked([found])[:_WEIGHED], easiest.get(face)):
                easiest[face] = best
    opened = [Opening(face, chances[face], play) for face, play in easiest.items()]
    return sorted(opened, key=lambda each: (-each.chance, -each.play.swing, each.bean))
