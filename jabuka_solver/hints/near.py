"""What to watch for in the next flip."""

from ..rules.notation import Pool
from ..rules.play import Play
from ..rules.position import Position
from .choice import EASY, ease
from .engine import Engine
from .filters import EVERY_PLAY, Filters
from .reach import Reach

_WEIGHED = 12  # plays for each bean and target


def near(
    engine: Engine,
    position: Position,
    side: int,
    reach: Reach | None,
    filters: Filters = EVERY_PLAY,
) -> dict[str, Play]:
    """By a face of the bean, the best play within reach that one more of it would open.

    The best come first. With no reach, they are easy plays.
    """
    reach = (reach or EASY).narrowed(filters=filters)
    search, pool = engine.volunteering(reach.vocab), Pool(position.pool)
    easiest: dict[str, Play] = {}
    for target in position.targets(side):
        if target.action not in reach.actions:
            continue
        easy = reach.filters(target.action, engine.rules.min_length)
        now = engine.find(search, target, pool, easy._replace(add=None))
        open_already = [i for tier in now.tiers for i in tier.words.ids(0, engine.lexicon.size)]
        for face in (kind.faces[0] for kind in engine.bean_set.kinds):
            found = engine.find(search, target, Pool((*pool.faces, face)), easy, open_already)
            for play in engine.ranked([found])[:_WEIGHED]:
                if face not in easiest or ease(play) > ease(easiest[face]):
                    easiest[face] = play
    best_first = sorted(easiest, key=lambda face: (-easiest[face].swing, face))
    return {face: easiest[face] for face in best_first}
