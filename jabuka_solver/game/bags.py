"""How two bean sets differ in play. Both are dealt the same seeds, and compared seed by seed."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from .. import limits
from ..errors import LimitError, OptionError, whole_number
from ..hints.engine import Engine
from ..rules.bean_files import BeanSetLike, load_bean_set
from ..rules.beans import BeanSet, Kind
from ..solver import Solver, engine_of, solver_for
from ..support.parallel import in_chunks
from .deal import Deal
from .intervals import Sample, compared, surely_at
from .robots import Robot, to_robots
from .rows import Row
from .simulation import Progress, Series

USUAL_GAMES = 4000
USUAL_ROBOTS = ("casual", "casual")
POOL = 10  # the beans that one more is added to, to find its worth
_FEWEST_GAMES = 100  # With fewer, a mean is not near enough to normal for its interval to hold.
_GAMES_AT_ONCE = 500
_WORDS = "words"  # the measure of a spill, and of each bean


def _scores(row: Row) -> list[int]:
    return sorted(score for key, score in row.items() if key.startswith("score_"))


def _won(key: str) -> Callable[[Row], bool]:
    return lambda row: row["winner"] is not None and row["winner"] == row[key]


class _Measure(NamedTuple):
    topic: str
    of: Callable[[Row], int]
    is_rate: bool = False  # of games
    per: str | None = None  # another measure, if it is a share of that


_MEASURES = {
    "takes": _Measure("takes", lambda row: row["takes"]),
    "words_taken": _Measure("takes", lambda row: row["takes"], per="plays"),
    "plays": _Measure("games", lambda row: row["plays"]),
    "beans_in_words": _Measure("games", lambda row: sum(_scores(row))),
    "margin": _Measure("games", lambda row: _scores(row)[-1] - _scores(row)[-2]),
    "blanks_spent": _Measure("games", lambda row: row["blanks_spent"]),
    "robot_1_wins": _Measure("games", lambda row: row["winner"] == 1, is_rate=True),
    "first_word_wins": _Measure("games", _won("first"), is_rate=True),
    "last_word_wins": _Measure("games", _won("last"), is_rate=True),
    "jabuka_endings": _Measure("games", lambda row: row["ending"] == "jabuka", is_rate=True),
    "tie_breaks": _Measure("games", lambda row: row["tie_break"], is_rate=True),
}


class _Bag:
    """What each seed gave with one bean set."""

    def __init__(
        self, engine: Engine, robots: Sequence[str | Robot], games: int, seed: int
    ) -> None:
        self.bean_set, self._solver = engine.bean_set, solver_for(engine)
        self.series = Series(self._solver, robots, games, seed)
        self._values: dict[str | Kind, list[int]] = defaultdict(list)

    def play(self, cores: int | None, progress: Progress) -> None:
        for rows in in_chunks(self.series.rows(cores, lambda _: None), _GAMES_AT_ONCE):
            for name, measure in _MEASURES.items():
                self._values[name] += map(measure.of, rows)
            self._count_words([row["seed"] for row in rows])
            progress(len(rows))

    def _count_words(self, seeds: list[int]) -> None:
        spills, pools, kinds = [], [], self.bean_set.kinds
        for seed in seeds:
            deal = Deal(self.bean_set, seed)
            face_up = deal.spill((), ()).pool
            spills.append(" ".join(face_up))
            pools.append(" ".join([*face_up, *deal.face_down][:POOL]))
        with_one_more = [f"{pool} {kind.faces[0]}" for kind in kinds for pool in pools]
        counts = self._solver.count_makeable(spills + pools + with_one_more)
        in_spills, in_pools, *with_each = counts.reshape(-1, len(seeds))
        self._values[_WORDS] += in_spills.tolist()
        for kind, with_it in zip(kinds, with_each, strict=True):
            self._values[kind] += (with_it - in_pools).tolist()

    def sample(self, of: str | Kind | None) -> Sample | None:
        if of is None:
            return None
        if isinstance(of, Kind) or of == _WORDS:
            return Sample(self._values[of])
        _, _, is_rate, per = _MEASURES[of]
        return Sample(self._values[of], is_rate, self._values[per] if per else None)


def compare_bags(
    a: BeanSetLike,
    b: BeanSetLike,
    solver: Solver | None = None,
    *,
    robots: Sequence[str | Robot] = USUAL_ROBOTS,
    games: int = USUAL_GAMES,
    seed: int = 0,
    cores: int | None = None,
    progress: Progress = lambda _: None,
) -> dict[str, Any]:
    """The JSON of `jabuka beans --compare`. The words and the house rules are the solver's.

    Each bean set plays so many `games`, so `progress` counts to twice that.
    """
    if isinstance(a, Solver) or isinstance(b, Solver):
        raise OptionError("compare two bean sets, and not solvers. Pass solver.beans() for one.")
    bean_sets = load_bean_set(a), load_bean_set(b)
    if whole_number("games", games, _FEWEST_GAMES) > limits.COMPARED_GAMES:
        raise LimitError(f"games is past the limit of {limits.COMPARED_GAMES:,}. Give fewer.")
    engine = engine_of(Solver(bean_set=bean_sets[0]) if solver is None else solver)
    robots = to_robots(robots)
    bags = [_Bag(engine.with_rules(each, engine.rules), robots, games, seed) for each in bean_sets]
    for bag in bags:
        bag.play(cores, progress)
    heading = engine.heading(engine.hint_vocab)
    return {
        "format": heading["format"],
        "words": heading["words"],
        "sets": list(map(_described, bean_sets)),
        "games": int(games),
        "seed": int(seed),
        "robots": bags[0].series.described_robots(),
        "rows": _rows(*bags),
    }


def _described(bean_set: BeanSet) -> dict[str, Any]:
    return {
        "name": bean_set.name,
        "beans": sum(bean_set.bag),
        "blanks": bean_set.blanks,
        "estimated": bean_set.estimated,
    }


def _rows(a: _Bag, b: _Bag) -> list[Row]:
    asked: list[tuple[str, str, str | Kind | None, str | Kind | None]]
    asked = [("spill", _WORDS, _WORDS, _WORDS)]
    asked += [(measure.topic, name, name, name) for name, measure in _MEASURES.items()]
    asked += [("beans", "worth", *kinds) for kinds in _paired_kinds(a.bean_set, b.bean_set)]
    rows, sure = [], surely_at(len(asked))
    for topic, measure, in_a, in_b in asked:
        row: Row = {"topic": topic, "measure": measure}
        for name, kind in (("a", in_a), ("b", in_b)):
            row[f"{name}_bean"] = str(kind) if isinstance(kind, Kind) else None
            row[f"{name}_count"] = kind.in_bag if isinstance(kind, Kind) else None
        rows.append(row | compared(a.sample(in_a), b.sample(in_b), sure))
    return rows


def _paired_kinds(a: BeanSet, b: BeanSet) -> list[tuple[Kind | None, Kind | None]]:
    """Each two kinds that share a face. So c/n/u is compared with c, and again with n/u."""

    def showing(bean_set: BeanSet, face: str) -> Kind | None:
        return bean_set.kinds[bean_set.kind_of[face]] if face in bean_set.kind_of else None

    faces = sorted(a.kind_of | b.kind_of, key=len)
    return list(dict.fromkeys((showing(a, face), showing(b, face)) for face in faces))
