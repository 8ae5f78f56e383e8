"""A player's choice of play, compiled. ../choosing.py is its plain twin, dice for dice."""

from typing import Any, NamedTuple

from numba import int64, uint64
from numba.extending import register_jitable

from ...index.fast.compiler import inline, part
from ...index.fast.vectors import popcount
from ...index.nodes import LEVELS, WELL_KNOWN
from .. import value
from ..dice import SIDES, roll, seconds_to_call, side_dice
from ..players import sees, word_dice
from .edges import count_lettered, edges_of, find_makes
from .layout import NONE, Graph, Table
from .table import find_plays_on, has_been, lacking, place_blanks, pool_bits

for _shared in (
    *(roll, seconds_to_call, side_dice, sees, word_dice),
    *(value.danger, value.worth, value.open_loss, value.robbed),
    *(value.blank_worth, value.beans_used, value.final_value),
):
    register_jitable(forceinline=True, error_model="numpy", _nrt=False)(_shared)

_NO_TAKE = -1e9


class Choice(NamedTuple):
    score: float
    tie: int
    place: int  # of the word that is played on, or NONE
    node: int  # NONE to wait


class _Look(NamedTuple):
    """One side's look at the table."""

    side: int
    dice: int
    blanks: int  # that it would spend
    their_blanks: int
    best_rival: int  # the highest score of another side


@part
def choose(graph: Graph, table: Table, side: int, player: Any, dice: int) -> Choice:
    """The best play that the player sees, if it is better than waiting."""
    their_blanks = best_rival = 0
    for other in range(len(table.sides)):
        if other != side:
            their_blanks = max(their_blanks, table.sides[other].blanks)
            best_rival = max(best_rival, table.sides[other].score)
    # numba would compile a part again for each constant that it is called with.
    none = int64(NONE)
    counts, own = table.counts[0], table.sides[side]
    blanks = own.blanks
    if counts.face_down > player.ignores_blanks_above:
        blanks = their_blanks = 0
    look = _Look(side, dice, blanks, their_blanks, best_rival)
    best = Choice(0.0, int64(SIDES), none, none)

    for place in range(counts.words):
        word = table.words[place]
        if word.closed >> side & 1:
            continue
        count = find_plays_on(graph, table, word, side, blanks, player)
        if count:
            best = _best_found(graph, table, look, player, place, int64(0), count, best)
        else:
            word.closed |= 1 << side

    letters = min(_most_make_letters(graph, player), graph.facts[0].most_beans)
    own.longest_make = min(own.longest_make, letters, counts.pool)
    for spent in range(blanks + 1):
        longest = min(letters, counts.pool + spent) if spent else own.longest_make
        for beans in range(longest, max(1, spent - 1), -1):
            hopeless = int64(0)  # the least level at which a make could not be the best
            while hopeless < LEVELS and (
                _best_case(graph, table, look, player, none, 0.0, beans, spent, hopeless)
                >= best.score
            ):
                hopeless += 1 if _weighs(table, player) else LEVELS
            if not hopeless:
                continue
            count = find_makes(graph, table.pool, beans, spent, player.their_rarity, hopeless)
            if count:
                best = _best_found(graph, table, look, player, none, spent, count, best)
            elif not spent and hopeless == LEVELS and beans == own.longest_make:
                own.longest_make = beans - 1
    return best


@inline
def _most_make_letters(graph: Graph, player: Any) -> int:
    return int(min(max(player.make_letters, graph.facts[0].min_length), player.max_length))


@inline
def _weighs(table: Table, player: Any) -> bool:
    return bool(player.careful and table.counts[0].face_down)


@inline
def _danger(table: Table, look: _Look, player: Any, from_pool: int) -> float:
    counts = table.counts[0]
    return value.danger(player, counts.face_down, counts.pool - from_pool, look.their_blanks)


@inline
def _best_case(
    graph: Graph,
    table: Table,
    look: _Look,
    player: Any,
    place: int,
    old_gain: float,
    beans: int,
    spent: int,
    level: int,
) -> float:
    """The score of a play, or for a player that weighs, its gain if no take is open."""
    old_beans, old_blanks, owner = 0, 0, NONE
    if place != NONE:
        old = table.words[place]
        old_beans, old_blanks, owner = graph.nodes[old.node].beans, popcount(old.blanks), old.owner
    gained = beans - old_beans if owner == look.side else beans
    if not player.careful:
        swing = gained if owner == look.side else gained + old_beans
        return float(swing - player.blank_cost * spent)
    if not table.counts[0].face_down:
        rival = 0
        for other in range(len(table.sides)):
            if other != look.side:
                rival = max(rival, table.sides[other].score - old_beans * (other == owner))
        return value.final_value(table.sides[look.side].score + gained - rival, spent)
    from_pool = beans - old_beans - spent
    used = value.beans_used(player, table.counts[0].face_down, from_pool, spent)
    exposure, danger = graph.exposure_at[level], _danger(table, look, player, from_pool)
    return old_gain + used + value.worth(player, beans, old_blanks + spent, exposure, danger)


@part
def _best_found(
    graph: Graph,
    table: Table,
    look: _Look,
    player: Any,
    place: int,
    least_spent: int,
    count: int,
    best: Choice,
) -> Choice:
    """The better of `best` and the plays in `found`, which are on the word at `place`.

    Makes all spend `least_spent` blanks. Plays on a word may spend more.
    """
    weighs = _weighs(table, player)
    old_id, past, old_gain = NONE, NONE, 0.0
    letters = _most_make_letters(graph, player)
    old_node = old_blanks = 0
    if place != NONE:
        old = table.words[place]
        old_node, past, letters = old.node, old.past, player.max_length
        old_id, old_blanks = graph.nodes[old_node].word, old.blanks * (old.owner != look.side)
        if weighs:
            old_gain = _old_gain(graph, table, look, player, old)

    # The plays come by their beans. Of those with as many, a higher level can do no better.
    beans, hopeless = int64(0), LEVELS
    for at in range(uint64(count)):
        node = graph.found[at]
        new = graph.nodes[node]
        if new.beans != beans:
            beans, hopeless = int64(new.beans), LEVELS
        level, spent = int64(new.level[player.their_rarity] * weighs), int64(least_spent)
        if level >= hopeless or new.rarity > player.rarity:
            continue
        if not graph.facts[0].min_length <= new.letters <= letters:
            continue
        best_case = _best_case(graph, table, look, player, place, old_gain, beans, spent, level)
        if best_case < best.score:
            hopeless = level
            continue
        strange = player.unfamiliar * max(0, WELL_KNOWN - new.familiarity) if weighs else 0.0
        best_case -= strange
        rolled = word_dice(look.dice, old_id, new.word)
        tie = roll(rolled, new.cuts)
        if not _beats(best_case, tie, best):  # Spending more blanks could only lower it.
            continue
        if place != NONE:
            count_lettered(graph, table.pool, old_node, old_blanks, 1)
            spent = max(0, lacking(graph, table.pool, node) - popcount(old_blanks))
            count_lettered(graph, table.pool, old_node, old_blanks, -1)
        if spent > look.blanks:
            continue
        if spent > least_spent:
            best_case = (
                _best_case(graph, table, look, player, place, old_gain, beans, spent, level)
                - strange
            )
        if not _beats(best_case, tie, best) or has_been(table, past, new.word):
            continue
        if not sees(rolled, player.misses, new.familiarity, new.letters):
            continue
        if weighs:
            best_case -= _loss_after(graph, table, look, player, place, node, spent)
        if _beats(best_case, tie, best):
            best = Choice(best_case, tie, place, int64(node))
    return best


@inline
def _beats(score: float, tie: int, best: Choice) -> bool:
    return score > best.score or (score == best.score and tie > best.tie)


@inline
def word_worth(graph: Graph, player: Any, node: int, blanks: int, danger: float) -> float:
    word = graph.nodes[node]
    known = word.rarity <= max(player.rarity, player.their_rarity)
    exposure = graph.exposure_at[word.level[player.their_rarity] if known else value.UNKNOWN_LEVEL]
    return value.worth(player, word.beans, popcount(blanks), exposure, danger)


@inline
def _old_gain(graph: Graph, table: Table, look: _Look, player: Any, old: Any) -> float:
    danger = _danger(table, look, player, 0)
    worth = word_worth(graph, player, old.node, old.blanks, danger)
    if old.owner == look.side:
        loss = _open_loss(graph, table, look, player, old.node, old.blanks, old.past, NONE, danger)
        return loss - worth
    leads = table.sides[old.owner].score == look.best_rival
    return value.robbed(player, graph.nodes[old.node].beans, worth, leads)


@inline
def _loss_after(
    graph: Graph, table: Table, look: _Look, player: Any, place: int, node: int, spent: int
) -> float:
    """What a take of a play's new word would cost. The pool is changed, and then put back."""
    old_node, old_blanks, old_id, past, old_beans = 0, -1, NONE, NONE, 0  # a word of no beans
    if place != NONE:
        old = table.words[place]
        old_node, old_blanks, past = old.node, old.blanks, old.past
        old_id, old_beans = graph.nodes[old_node].word, graph.nodes[old_node].beans
    blanks = 0
    if spent or (place != NONE and old_blanks):
        blanks = place_blanks(graph, table, look.side, place, node)
    danger = _danger(table, look, player, graph.nodes[node].beans - old_beans - spent)
    count_lettered(graph, table.pool, old_node, old_blanks, 1)
    count_lettered(graph, table.pool, node, blanks, -1)
    loss = _open_loss(graph, table, look, player, node, blanks, past, old_id, danger)
    count_lettered(graph, table.pool, node, blanks, 1)
    count_lettered(graph, table.pool, old_node, old_blanks, -1)
    return loss


@inline
def _open_loss(
    graph: Graph,
    table: Table,
    look: _Look,
    player: Any,
    node: int,
    blanks: int,
    past: int,
    last_spelling: int,
    danger: float,
) -> float:
    """What the take that would suit an opponent best costs a word's owner."""
    start, stop = edges_of(graph, node, blanks, player.their_add)
    if start == stop:
        return 0.0
    absent, old_blanks = ~pool_bits(table.pool), popcount(blanks)
    blank, best = value.blank_worth(player, table.counts[0].face_down), _NO_TAKE
    count_lettered(graph, table.pool, node, blanks, 1)
    for at in range(uint64(start), uint64(stop)):
        edge = graph.edges[at]
        least_spent = max(0, popcount(edge.needs & absent) - old_blanks)
        if least_spent > look.their_blanks or edge.beans - blank * least_spent <= best:
            continue
        taker = graph.nodes[edge.node]
        if not edge.takes or edge.rarity > player.their_rarity or taker.word == last_spelling:
            continue
        exposure = graph.exposure_at[taker.level[player.their_rarity]]
        worth = value.worth(player, taker.beans, old_blanks + least_spent, exposure, danger)
        if worth - blank * least_spent <= best:
            continue
        spent = max(0, lacking(graph, table.pool, edge.node) - old_blanks)
        if spent <= look.their_blanks and not has_been(table, past, taker.word):
            worth = value.worth(player, taker.beans, old_blanks + spent, exposure, danger)
            best = max(best, worth - blank * spent)
    count_lettered(graph, table.pool, node, blanks, -1)
    if best == _NO_TAKE:
        return 0.0
    own_worth = word_worth(graph, player, node, blanks, danger)
    return value.open_loss(player, graph.nodes[node].beans, own_worth, best)
