"""The plays within a reach, as sets of nodes. Unlike the hints, these hold every way to lay."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..hints.difficulty import WORD_POINTS, Change, change_of, difficulty
from ..hints.engine import Engine
from ..hints.reach import Reach
from ..index.bits import members
from ..index.nodes import STRANGENESS, Layer, Nodes
from ..lexicon.lexicon import MOST_FAMILIAR
from ..rules.laying import kept_places
from ..rules.notation import LaidWord, Pool
from ..rules.play import Play, laid_play
from ..rules.position import MAKE, Position, Target

_NOTHING = LaidWord(())
_NO_CHANGE = Change(0, 0)


class Source(NamedTuple):
    """A target, with whose word it is and the beans that a play on it may use."""

    target: Target
    owner: int | None
    beans: int  # of the old word
    pool: Sequence[int]  # by kind


class PlaySet(NamedTuple):
    """Plays on one source, which have as many beans and spend as many blanks."""

    source: Source
    layer: Layer
    spent: int
    nodes: int  # Some may yet be barred, out of reach or no extension. `OpenPlays.legal` tells.
    reach: Reach

    def least_difficulty(self, strangeness: int = 0) -> int:
        """No play of the set whose word is so strange is easier."""
        old, beans, familiarity = (
            self.source.target.laid,
            self.layer.beans,
            MOST_FAMILIAR - strangeness,
        )
        return difficulty(old, beans, beans, self.spent, familiarity, _NO_CHANGE)

    def easier_than(self, difficulty: int) -> "PlaySet":
        """Without the words that are too strange for any play to be so easy."""
        room = difficulty - self.least_difficulty()
        strangest = sum(points < room for points in WORD_POINTS) - 1
        return self._replace(nodes=self.nodes & self.layer.at_most(STRANGENESS, strangest))

    @property
    def from_pool(self) -> int:
        return self.layer.beans - self.source.beans - self.spent

    @property
    def blanks_in_word(self) -> int:
        return self.spent + len((self.source.target.laid or _NOTHING).blanks)


class OpenPlays:
    """One is made for each look at a table, since it remembers what the beans there can lay."""

    def __init__(self, engine: Engine, nodes: Nodes) -> None:
        self.engine, self.nodes = engine, nodes
        self._bean_set, self._index = engine.bean_set, engine.index
        self._familiarity = engine.lexicon.familiarity
        self._short: dict[tuple[tuple[int, ...], int, int], list[int]] = {}
        self._barred: dict[Target, list[int]] = {}
        self._changes: dict[tuple[LaidWord, int], Change] = {}

    def of_side(self, position: Position, side: int, reach: Reach) -> list[PlaySet]:
        pool = self._bean_set.tally(position.pool)
        sources = [Source(MAKE, None, 0, pool)]
        for laid, owner, past in dict.fromkeys(position.words):
            target = Target("extend" if owner == side else "take", laid, frozenset(past))
            sources.append(Source(target, owner, len(laid), pool))
        return [
            play_set
            for source in sources
            if source.target.action in reach.actions
            for play_set in self.on(source, position.blanks[side], reach)
        ]

    def on(self, source: Source, blanks: int, reach: Reach) -> Iterator[PlaySet]:
        """The plays on one source, for a player with so many blanks."""
        action, old = source.target.action, source.target.laid or _NOTHING
        # In an extension a blank keeps its letter, so it is as good as that letter's bean.
        must_use = old.faces if action == "extend" else old.lettered
        old_blanks = len(old) - len(must_use)
        needs: dict[int, int] = {}
        have = list(source.pool)
        for kind in map(self._bean_set.kind, must_use):
            needs[kind] = needs.get(kind, 0) + 1
            have[kind] += 1
        known, old_doubles = (
            (reach.rarity, MOST_FAMILIAR - reach.familiarity),
            len(old.word) - len(old),
        )
        shortest = self.engine.rules.min_length
        longest = reach.most_letters(action, shortest)
        most_added = min(sum(source.pool) + blanks, longest if action == "make" else reach.add)
        most_beans = min(len(old) + most_added, longest, self.nodes.most_beans)
        for beans in range(max(2, len(old)), most_beans + 1):
            layer, added = self.nodes.with_beans(beans), beans - len(old)
            if not (nodes := layer.holding(needs.items())):
                continue
            # Each double is one more letter. An old blank needs a single's place.
            most_doubles = min(longest - beans, old_doubles + added)
            nodes &= layer.within(*known, max(0, shortest - beans), most_doubles)
            if not nodes:
                continue
            most_spent = min(blanks, added)
            short = self._short_of(have, layer, old_blanks + most_spent)
            for spent in range(most_spent + 1):
                rest = nodes & short[old_blanks + spent]
                if rest != nodes:
                    yield PlaySet(source, layer, spent, nodes ^ rest, reach)
                nodes = rest

    def spelling(self, every: list[PlaySet], words: int) -> list[PlaySet]:
        """Of some plays, those whose new word has a bit in `words`."""
        # Sets are written as binary digits, since a digit is far quicker to pick than a bit.
        index = self._index
        by_word = f"{words:0{index.word_rows}b}"[::-1]
        by_row = by_word + "".join([by_word[word] for word in index.sections["row_word"].cast("I")])
        wanted = {}
        for layer in {play_set.layer for play_set in every}:
            wanted[layer] = int("".join([by_row[row] for row in layer.rows])[::-1], 2)
        narrowed = (
            play_set._replace(nodes=play_set.nodes & wanted[play_set.layer]) for play_set in every
        )
        return [play_set for play_set in narrowed if play_set.nodes]

    def _short_of(self, have: list[int], layer: Layer, blanks: int) -> list[int]:
        """A word and every take of it draw on the same beans, so this is asked again and again."""
        key = tuple(have), layer.beans, blanks
        if key not in self._short:
            self._short[key] = layer.short(have, blanks)
        return self._short[key]

    def word_id(self, node: int) -> int:
        return self._index.word_id(self.nodes.row[node])

    def cuts(self, node: int) -> int:
        return self._index.cuts(self.nodes.row[node])

    def faces(self, node: int) -> tuple[str, ...]:
        return tuple(self._index.faces(self.nodes.row[node]))

    def legal(self, play_set: PlaySet, nodes: int) -> Iterator[int]:
        """Of some of the plays, those that no rule bars, and that are within their reach."""
        target = play_set.source.target
        barred, gaps = self._barred_on(target), self.engine.rules.open_gaps()
        kept = target.laid.faces if target.laid and target.action == "extend" else None
        limited = _may_change_too_much(play_set)
        for node in play_set.layer.members(nodes):
            if barred and self.word_id(node) in barred:
                continue
            if limited and not play_set.reach.allows(
                self._change(target, node), self._letters(play_set, node)
            ):
                continue
            if kept is None or kept_places(kept, self.faces(node), gaps):
                yield node

    def legal_takes(self, play_set: PlaySet) -> set[int]:
        """The ids of the words of `legal` takes, which are found far sooner in bulk."""
        if _may_change_too_much(play_set):
            return set(map(self.word_id, self.legal(play_set, play_set.nodes)))
        rows = map(self.nodes.row.__getitem__, members(play_set.nodes, play_set.layer.first))
        return set(map(self._index.word_id, rows)).difference(
            self._barred_on(play_set.source.target)
        )

    def difficulty(self, play_set: PlaySet, node: int) -> int:
        target, familiarity = play_set.source.target, self._familiarity[self.word_id(node)]
        change = self._change(target, node) if target.action == "take" else _NO_CHANGE
        beans, letters = play_set.layer.beans, self._letters(play_set, node)
        return difficulty(target.laid, beans, letters, play_set.spent, familiarity, change)

    def easiest(self, every: Iterable[PlaySet]) -> tuple[int, PlaySet, int] | None:
        """The least difficulty of some plays, with the set and the node of one that has it."""
        best = None
        for play_set in sorted(every, key=PlaySet.least_difficulty):
            for strangeness, nodes in play_set.layer.by_value(STRANGENESS, play_set.nodes):
                least = play_set.least_difficulty(strangeness)
                for node in self.legal(play_set, nodes):
                    if best and best[0] <= least:
                        break
                    points = self.difficulty(play_set, node)
                    if not best or points < best[0]:
                        best = points, play_set, node
                if best and best[0] <= least:
                    break
        return best

    def _letters(self, play_set: PlaySet, node: int) -> int:
        return play_set.layer.beans + self.cuts(node).bit_count()

    def _change(self, target: Target, node: int) -> Change:
        if (key := (target.laid or _NOTHING, node)) not in self._changes:
            self._changes[key] = change_of(key[0], self.faces(node), self._bean_set)
        return self._changes[key]

    def _barred_on(self, target: Target) -> list[int]:
        if target not in self._barred:
            self._barred[target] = self.engine.barred(target)
        return self._barred[target]

    def any_legal(self, play_set: PlaySet) -> bool:
        return next(self.legal(play_set, play_set.nodes), None) is not None

    def most_familiar_first(self, play_set: PlaySet) -> Iterator[int]:
        """The legal nodes of a set."""
        for _, as_familiar in play_set.layer.by_value(STRANGENESS, play_set.nodes):
            yield from self.legal(play_set, as_familiar)

    def largest(self, every: Iterable[PlaySet]) -> tuple[PlaySet, int] | None:
        """The play with the most beans, then the fewest blanks, and then the most familiar."""
        for play_set in sorted(every, key=lambda play_set: (-play_set.layer.beans, play_set.spent)):
            for node in self.most_familiar_first(play_set):
                return play_set, node
        return None

    def lay(self, play_set: PlaySet, node: int) -> LaidWord:
        """A play's new word. From its end, a blank goes wherever a bean is short.

        An old blank that is not needed stands in for a single bean of the pool. No blank takes a
        face that an old bean shows, which would then need a twist.
        """
        faces = self.faces(node)
        if not play_set.blanks_in_word:
            return LaidWord(faces)
        source, kind_of = play_set.source, self._bean_set.kind
        old = source.target.laid or _NOTHING
        places, blanks = list(reversed(range(len(faces)))), []
        added, spare = Counter(map(kind_of, faces)), Counter(faces)
        if source.target.action == "extend":
            kept = kept_places(old.faces, faces, self.engine.rules.open_gaps()) or []
            places = [place for place in places if place not in kept]
            blanks = [kept[place] for place in old.blanks]
            added.subtract(map(kind_of, old.faces))
        else:
            added.subtract(map(kind_of, old.lettered))
            spare.subtract(old.lettered)
        for only_if_short in (True, False):
            for place in places:
                kind = kind_of(faces[place])
                free = len(faces[place]) == 1 and place not in blanks and spare[faces[place]] > 0
                wanted = added[kind] > (source.pool[kind] if only_if_short else 0)
                if free and wanted and len(blanks) < play_set.blanks_in_word:
                    blanks.append(place)
                    added[kind] -= 1
                    spare[faces[place]] -= 1
        return LaidWord(faces, blanks)

    def left_open(self, source: Source, laid: LaidWord) -> Source:
        """A new word as an opponent finds it, with the pool that the play leaves."""
        old, pool = source.target.laid, list(source.pool)
        for face in old.lettered if old else ():
            pool[self._bean_set.kind(face)] += 1
        for face in laid.lettered:
            pool[self._bean_set.kind(face)] -= 1
        past = source.target.past | {old.word} if old else source.target.past
        return Source(Target("take", laid, past), None, len(laid), pool)

    def to_play(
        self, play_set: PlaySet, node: int, pool: Pool, laid: LaidWord | None = None
    ) -> Play:
        laid = laid or self.lay(play_set, node)
        return make_play(self.engine, play_set.source.target, pool, laid, self.word_id(node))


def _may_change_too_much(play_set: PlaySet) -> bool:
    source, reach = play_set.source, play_set.reach
    limited = reach.twists < source.beans or reach.rearranged_letters < 2 * play_set.layer.beans
    return limited and source.target.action == "take"


def make_play(
    engine: Engine, target: Target, pool: Pool, laid: LaidWord, word_id: int | None
) -> Play:
    """The play that lays a word just so. A word that the list lacks counts among the rarest."""
    vocab = "full" if word_id is None else engine.lexicon.vocab(word_id)
    return laid_play(target.action, target.laid, pool, laid, engine.bean_set, engine.rules, vocab)
