"""What to watch for in the next flip."""

from ..rules.notation import Pool
from ..rules.play import Play
from .choice import SAMPLE, ease, easy_filters
from .engine import Table
from .filters import Filters, View
from .results import Plays


def near(table: Table, view: View, filters: Filters) -> dict[str, Play]:
    """By a face of the bean, the best easy play that one more of it would open. Best first."""
    search, faces = table.search("common"), view.pool.faces
    opened: dict[int, list[tuple[str, Play]]] = {}
    for action, source in view.sources():
        if action not in filters.actions:
            continue
        easy = easy_filters(table, filters, action)
        past = view.past.get((action, source), ())
        now = table.find(search, action, source, Pool(faces), easy.longest, past=past)
        playable = [i for tier in now.tiers for i in tier.words.ids(0, table.lexicon.size)]
        for number, kind in enumerate(table.bean_set.kinds):
            pool = Pool._unchecked((*faces, kind.faces[0]))
            found = table.find(search, action, source, pool, easy.longest, easy.add, past, playable)
            if plays := Plays([found], table.lexicon)[: SAMPLE // 4]:
                opened.setdefault(number, []).append((kind.faces[0], max(plays, key=ease)))
    best = [max(options, key=lambda option: ease(option[1])) for options in opened.values()]
    return dict(sorted(best, key=lambda option: (-option[1].swing, option[0])))
