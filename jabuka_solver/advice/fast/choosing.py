"""A player's choice of play, compiled. ../choosing.py is its plain twin, dice for dice."""

from typing import Any

from numba.extending import register_jitable

from ...index.fast.vectors import popcount
from ...index.nodes import LEVELS, WELL_KNOWN
from .. import value
from ..dice import SIDES, roll, seconds_to_call, side_dice
from ..players import sees, word_dice
from .edges import add_lettered, count_lettered, edges_of, find_makes
from .layout import NONE, Array, Graph, Look, PlayerRecord
from .records import inline, part
from .table import has_been, lacking, least_lacking, may_become, place_blanks

for _shared in (
    *(roll, seconds_to_call, side_dice, sees, word_dice),
    *(value.danger, value.worth, value.open_loss, value.robbed),
    *(value.blank_worth, value.beans_used, value.final_value),
):
    register_jitable(forceinline=True, error_model="numpy", _nrt=False)(_shared)

_NO_TAKE = -1e9
_ANY_LOSS = 1e9
# In the steps of edges.py
_WORK_OF_A_PLAY = 12  # that is found
_WORK_OF_LAYING = 60  # one play, to count its blanks or to place them


@part
def choose(look: Look, side: int, player: PlayerRecord, dice: int) -> None:
    """Leave in `look` the best play that the player sees, if it is better than waiting."""
    graph, table = look.graph, look.table
    look.side, look.player, look.dice = side, player, dice
    look.weighs = (player.careful != 0) & (table.face_down != 0)
    look.blanks = table.sides[side].blanks
    look.their_blanks = look.best_rival = 0
    for other in range(table.side_count):
        if other != side:
            look.their_blanks = max(look.their_blanks, table.sides[other].blanks)
            look.best_rival = max(look.best_rival, table.sides[other].score)
    if table.face_down > player.ignores_blanks_above:
        look.blanks = look.their_blanks = 0
    look.best_score, look.best_tie, look.best_node = 0.0, SIDES, NONE

    for place in range(table.word_count):
        word = table.words[place]
        beans = graph.nodes[word.node].beans
        if look.blanks or word.most_beans[side] >= beans:
            look.place, look.owner, look.old_beans = place, word.owner, beans
            look.old_blanks = popcount(word.blanks)
            look.old_gain = _old_gain(look) if look.weighs else 0.0
            _look_at(look, word.most_beans, player.add, player.max_length)
    look.place = look.owner = NONE
    look.old_beans = look.old_blanks = 0
    look.old_gain = 0.0
    letters = min(max(player.make_letters, graph.min_length), player.max_length)
    _look_at(look, table.most_beans, letters, letters)


@part
def _look_at(look: Look, most_beans: Array, add: int, letters: int) -> None:
    """The plays on one word, or the makes: by the blanks that they spend, and then their beans."""
    graph, table, side = look.graph, look.table, look.side
    for spent in range(look.blanks + 1):
        # A play on a word may turn out to spend more.
        at_hand = table.pool_size + (spent if look.place == NONE else look.blanks)
        most = min(look.old_beans + min(add, at_hand), letters, graph.most_beans)
        if not spent:
            most = most_beans[side] = min(most, most_beans[side])
        for beans in range(most, max(2, look.old_beans + spent) - 1, -1):
            if _best_case(look, beans, spent, 0) < look.best_score:
                continue
            hopeless = LEVELS  # the least level at which a make could not be the best
            if look.place != NONE:
                count = _find_plays_on(look, beans, spent)
            else:
                if look.weighs:
                    hopeless = 1
                while hopeless < LEVELS and (
                    _best_case(look, beans, spent, hopeless) >= look.best_score
                ):
                    hopeless += 1
                thief = look.player.their_rarity
                count = find_makes(graph, table.pool, beans, spent, thief, hopeless)
            if count:
                _weigh_found(look, count, beans, spent, letters)
            elif (spent == 0) & (hopeless == LEVELS) & (beans == most_beans[side]):
                most_beans[side] = beans - 1


@inline
def _find_plays_on(look: Look, beans: int, spent: int) -> int:
    """List in `found` the legal plays on the word that may spend so many blanks, and no fewer."""
    graph, table, word = look.graph, look.table, look.table.words[look.place]
    extends = word.owner == look.side
    # In an extension a blank keeps its letter, so it is as good as that letter's bean.
    blanks = 0 if extends else word.blanks
    bits, key = add_lettered(graph, table.pool, word.node, blanks)
    count_lettered(graph, table.pool, word.node, blanks, -1)
    slot, count = edges_of(graph, word.node, blanks, key, beans), 0
    for at in range(slot.start, slot.stop):
        short = least_lacking(graph, graph.edge_bits[at], table.pool_bits | bits)
        if max(0, short - popcount(blanks)) != spent:
            continue
        graph.found[count] = graph.edge_nodes[at]
        new = graph.nodes[graph.edge_nodes[at]]
        graph.work += _WORK_OF_A_PLAY
        if new.rarity <= look.player.rarity and may_become(graph, word.node, new, extends):
            count += not has_been(table, word.past, new.word)
    return count


@inline
def _danger(look: Look, from_pool: int) -> float:
    table = look.table
    return value.danger(
        look.player, table.face_down, table.pool_size - from_pool, look.their_blanks
    )


@part
def _best_case(look: Look, beans: int, spent: int, level: int) -> float:
    """The score of a play, or for a player that weighs, its gain if no take is open."""
    table, player, old_beans = look.table, look.player, look.old_beans
    if look.weighs:
        from_pool, exposure = beans - old_beans - spent, look.graph.exposure_at[level]
        used = value.beans_used(player, table.face_down, from_pool, spent)
        blanks, danger = look.old_blanks + spent, _danger(look, from_pool)
        return float(look.old_gain + used + value.worth(player, beans, blanks, exposure, danger))
    extends = look.owner == look.side
    gained = beans - old_beans * extends
    if not player.careful:
        return float(gained + old_beans * (not extends) - player.blank_cost * spent)
    rival = 0
    for other in range(table.side_count):
        if other != look.side:
            rival = max(rival, table.sides[other].score - old_beans * (other == look.owner))
    return value.final_value(table.sides[look.side].score + gained - rival, spent)


@part
def _weigh_found(look: Look, count: int, beans: int, least_spent: int, letters: int) -> None:
    """Keep the best of the plays in `found`. Those on a word may spend more than `least_spent`."""
    graph, table, player = look.graph, look.table, look.player
    old_node, old_id, old_blanks = 0, NONE, -1  # a word of no lettered beans
    if look.place != NONE:
        old = table.words[look.place]
        old_node, old_id = old.node, graph.nodes[old.node].word
        old_blanks = old.blanks * (old.owner != look.side)
    graph.work += _WORK_OF_A_PLAY * count
    hopeless = LEVELS  # A higher level can do no better.
    for at in range(count):
        node = graph.found[at]
        new = graph.nodes[node]
        level, spent = new.level[player.their_rarity] * look.weighs, least_spent
        too_long = (new.letters < graph.min_length) | (new.letters > letters)
        if (level >= hopeless) | (new.rarity > player.rarity) | too_long:
            continue
        score = _best_case(look, beans, spent, level)
        if score < look.best_score:
            hopeless = level
            continue
        strange = player.unfamiliar * max(0, WELL_KNOWN - new.familiarity) * look.weighs
        rolled = word_dice(look.dice, old_id, new.word)
        tie = roll(rolled, new.cuts)
        if not _beats(look, score - strange, tie):  # Spending more blanks could only lower it.
            continue
        if not sees(rolled, player.misses, new.familiarity, new.letters):
            continue
        if graph.work > look.most_work:
            return
        if look.place != NONE:
            graph.work += _WORK_OF_LAYING
            count_lettered(graph, table.pool, old_node, old_blanks, 1)
            spent = max(0, lacking(graph, table.pool, new) - popcount(old_blanks))
            count_lettered(graph, table.pool, old_node, old_blanks, -1)
            if spent > look.blanks:
                continue
            score = _best_case(look, beans, spent, level)
        score -= strange
        if look.weighs and _beats(look, score, tie):
            score -= _loss_after(look, node, spent, score - look.best_score)
        if _beats(look, score, tie):
            look.best_score, look.best_tie = score, tie
            look.best_place, look.best_node = look.place, node


@inline
def _beats(look: Look, score: float, tie: int) -> bool:
    return bool((score > look.best_score) | (score == look.best_score) & (tie > look.best_tie))


@inline
def word_worth(graph: Graph, player: Any, node: int, blanks: int, danger: float) -> float:
    word = graph.nodes[node]
    known = word.rarity <= max(player.rarity, player.their_rarity)
    exposure = graph.exposure_at[word.level[player.their_rarity] if known else value.UNKNOWN_LEVEL]
    return value.worth(player, word.beans, popcount(blanks), exposure, danger)


@inline
def _old_gain(look: Look) -> float:
    """What a play gains or loses by the end of the old word."""
    graph, table, old = look.graph, look.table, look.table.words[look.place]
    worth = word_worth(graph, look.player, old.node, old.blanks, _danger(look, 0))
    if old.owner == look.side:
        bits, key = add_lettered(graph, table.pool, old.node, old.blanks)
        loss = _open_loss(look, old.node, old.blanks, table.pool_bits | bits, key, 0, _ANY_LOSS)
        count_lettered(graph, table.pool, old.node, old.blanks, -1)
        return loss - worth
    leads = table.sides[old.owner].score == look.best_rival
    return value.robbed(look.player, look.old_beans, worth, leads)


@inline
def _loss_after(look: Look, node: int, spent: int, enough: float) -> float:
    """What a take of a play's new word would cost. It draws on the same beans as the play."""
    graph, table = look.graph, look.table
    old_node, old_blanks, blanks = 0, -1, 0  # a word of no lettered beans
    if look.place != NONE:
        old_node, old_blanks = table.words[look.place].node, table.words[look.place].blanks
    graph.work += _WORK_OF_LAYING
    if spent + look.old_blanks:
        graph.work += 2 * _WORK_OF_LAYING
        blanks = place_blanks(graph, table, look.side, look.place, node)
    key = add_lettered(graph, graph.tally, node, blanks)[1]
    count_lettered(graph, graph.tally, node, blanks, -1)
    bits = table.pool_bits | add_lettered(graph, table.pool, old_node, old_blanks)[0]
    from_pool = graph.nodes[node].beans - look.old_beans - spent
    loss = _open_loss(look, node, blanks, bits, key, from_pool, enough)
    count_lettered(graph, table.pool, old_node, old_blanks, -1)
    return loss


@part
def _open_loss(
    look: Look, node: int, blanks: int, bits: int, key: int, from_pool: int, enough: float
) -> float:
    """What the take that would suit an opponent best costs the owner of a word.

    It is the word that is looked at, or a play on it that takes so many beans from the pool. The
    pool holds its lettered beans meanwhile. It stops at a loss that is clearly more than `enough`.
    """
    graph, table, player = look.graph, look.table, look.player
    past = old_id = NONE
    if look.place != NONE:
        old = table.words[look.place]
        past, old_id = old.past, graph.nodes[old.node].word
    own_beans, old_blanks = graph.nodes[node].beans, popcount(blanks)
    danger, blank = _danger(look, from_pool), value.blank_worth(player, table.face_down)
    add = min(player.their_add, table.pool_size - from_pool + look.their_blanks)
    best, loss = _NO_TAKE, 0.0
    for beans in range(min(own_beans + add, graph.most_beans), own_beans - 1, -1):
        if beans <= best:
            break
        slot = edges_of(graph, node, blanks, key, beans)
        for at in range(slot.start, slot.stop):
            spent = max(0, least_lacking(graph, graph.edge_bits[at], bits) - old_blanks)
            if spent > look.their_blanks or beans - blank * spent <= best:
                continue
            graph.work += _WORK_OF_A_PLAY
            taker = graph.nodes[graph.edge_nodes[at]]
            exposure = graph.exposure_at[taker.level[player.their_rarity]]
            worth = value.worth(player, beans, old_blanks + spent, exposure, danger) - blank * spent
            if (worth <= best) | (taker.rarity > player.their_rarity) | (taker.word == old_id):
                continue
            if not may_become(graph, node, taker, False) or has_been(table, past, taker.word):
                continue
            graph.work += _WORK_OF_LAYING
            spent = max(0, lacking(graph, table.pool, taker) - old_blanks)
            worth = value.worth(player, beans, old_blanks + spent, exposure, danger) - blank * spent
            if (spent <= look.their_blanks) & (worth > best):
                own_worth = word_worth(graph, player, node, blanks, danger)
                best, loss = worth, value.open_loss(player, own_beans, own_worth, worth)
                if loss > enough + value.NEXT_TO_NOTHING:
                    return loss
    return loss
