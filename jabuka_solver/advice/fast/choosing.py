"""A player's choice of play, compiled. ../choosing.py is its plain twin, dice for dice."""

from typing import Any

from ...index.fast.compiler import inline, part, share
from ...index.fast.vectors import popcount
from ...index.nodes import LEVELS, WELL_KNOWN
from .. import value
from ..dice import SIDES, roll, seconds_to_call, side_dice
from ..players import sees, word_dice
from .edges import added_bits, edges_of, find_makes, least_lacking, lettered, next_edge
from .layout import NONE, Graph, Look, Node, PlayerRecord, Slot
from .table import has_been, lacking, may_become, place_blanks

share(roll, seconds_to_call, side_dice, sees, word_dice)
share(value.danger, value.worth, value.open_loss, value.robbed)
share(value.blank_worth, value.beans_used, value.final_value)

_NO_TAKE = -1e9
_ANY_LOSS = _NOT_WEIGHED = 1e9
# In the steps of edges.py
_WORK_OF_A_PLAY = 8  # that is found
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
        if look.blanks or word.most_beans[side] >= graph.nodes[word.node].beans:
            _look_at_word(look, place)
    _look_at_pool(look)


@inline
def _look_at_word(look: Look, place: int) -> None:
    """The plays on a word: by the blanks that they spend, and then from the most beans down."""
    graph, table, player, word = look.graph, look.table, look.player, look.table.words[place]
    old_beans = graph.nodes[word.node].beans
    look.place, look.owner = place, word.owner
    look.old_beans, look.old_blanks = old_beans, popcount(word.blanks)
    look.old_gain = _NOT_WEIGHED if look.weighs else 0.0
    # In an extension a blank keeps its letter, so it is as good as that letter's bean.
    blanks = 0 if word.owner == look.side else word.blanks
    bits, key = lettered(graph, word.node, blanks)
    have_bits = added_bits(table.pool_bits, bits)
    added = min(player.add, table.pool_size + look.blanks)
    most = min(old_beans + added, player.max_length, graph.most_beans)
    still_open = min(most, word.most_beans[look.side])
    for spent in range(look.blanks + 1):
        for beans in range(most if spent else still_open, old_beans + spent - 1, -1):
            # Weighing the old word takes longer than to find that no play is open.
            judges = spent > 0 or look.old_gain != _NOT_WEIGHED
            if judges and _best_case(look, beans, spent, 0) < look.best_score:
                continue
            slot = edges_of(graph, word.node, blanks, key, beans)
            count = _find_plays(look, slot, have_bits, popcount(blanks), spent)
            if count:
                _weigh_found(look, count, beans, spent, player.max_length)
            elif (spent == 0) & (beans == still_open):
                still_open -= 1
    word.most_beans[look.side] = still_open


@inline
def _find_plays(look: Look, slot: Slot, have_bits: int, old_blanks: int, spent: int) -> int:
    """List in `found` the edges that may spend so many blanks, and no fewer, if any is legal."""
    graph, count = look.graph, 0
    at = slot.start - 1
    while True:
        at = next_edge(graph, at + 1, slot.stop, have_bits, old_blanks + spent)
        if at >= slot.stop:
            return count
        graph.work += _WORK_OF_A_PLAY
        if max(0, least_lacking(graph, at, have_bits) - old_blanks) == spent:
            graph.found[count] = graph.edge_nodes[at]
            count += count > 0 or _is_legal(look, graph.nodes[graph.found[0]])


@part
def _is_legal(look: Look, new: Node) -> bool:
    """Of a play on the word that is looked at."""
    old = look.table.words[look.place]
    look.graph.work += _WORK_OF_LAYING
    if new.rarity > look.player.rarity or has_been(look.table, old.past, new.word):
        return False
    return may_become(look.graph, old.node, new, old.owner == look.side)


@inline
def _look_at_pool(look: Look) -> None:
    """The makes, in the same order."""
    graph, table, player = look.graph, look.table, look.player
    look.place = look.owner = NONE
    look.old_beans = look.old_blanks = 0
    look.old_gain = 0.0
    letters = min(max(player.make_letters, graph.min_length), player.max_length)
    most = min(letters, graph.most_beans)
    still_open = min(most, table.pool_size, table.most_beans[look.side])
    for spent in range(look.blanks + 1):
        longest = min(most, table.pool_size + spent) if spent else still_open
        for beans in range(longest, max(1, spent - 1), -1):
            hopeless = 0  # the least level at which a make could not be the best
            while hopeless < LEVELS and _best_case(look, beans, spent, hopeless) >= look.best_score:
                hopeless += 1 if look.weighs else LEVELS
            if not hopeless:
                continue
            count = find_makes(look, beans, spent, letters, hopeless)
            if count:
                _weigh_found(look, count, beans, spent, letters)
            elif (spent == 0) & (hopeless == LEVELS) & (beans == still_open):
                still_open -= 1
    table.most_beans[look.side] = still_open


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
        if look.old_gain == _NOT_WEIGHED:
            look.old_gain = _old_gain(look)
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
    old_node, old_id, old_blanks, dice = 0, NONE, 0, look.dice
    if look.place != NONE:
        old = table.words[look.place]
        old_node, old_id = old.node, graph.nodes[old.node].word
        old_blanks = old.blanks * (old.owner != look.side)
    graph.work += _WORK_OF_A_PLAY * count
    hopeless = LEVELS  # A higher level can do no better.
    last_level, best_case = NONE, 0.0
    for at in range(count):
        node = graph.found[at]
        new = graph.nodes[node]
        level, spent = new.level[player.their_rarity] * look.weighs, least_spent
        if level >= hopeless:
            continue
        if level != last_level:
            last_level, best_case = level, _best_case(look, beans, spent, level)
        score = best_case
        if score < look.best_score:
            hopeless = level
            continue
        strange = player.unfamiliar * max(0, WELL_KNOWN - new.familiarity) * look.weighs
        rolled = word_dice(dice, old_id, new.word)
        tie = roll(rolled, new.cuts)
        if not _beats(look, score - strange, tie):  # Spending more blanks could only lower it.
            continue
        if not graph.min_length <= new.letters <= letters:
            continue
        if not sees(rolled, player.misses, new.familiarity, new.letters):
            continue
        if graph.work > look.most_work:
            return
        if look.place != NONE:
            if not _is_legal(look, new):
                continue
            graph.work += _WORK_OF_LAYING
            spent = max(0, lacking(graph, table, old_node, old_blanks, new) - popcount(old_blanks))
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


@part
def _old_gain(look: Look) -> float:
    """What a play gains or loses by the end of the old word."""
    graph, table, old = look.graph, look.table, look.table.words[look.place]
    worth = word_worth(graph, look.player, old.node, old.blanks, _danger(look, 0))
    if old.owner == look.side:
        return _open_loss(look, old.node, old.blanks, 0, _ANY_LOSS) - worth
    leads = table.sides[old.owner].score == look.best_rival
    return value.robbed(look.player, look.old_beans, worth, leads)


@inline
def _loss_after(look: Look, node: int, spent: int, enough: float) -> float:
    """What a take of a play's new word would cost."""
    graph, blanks = look.graph, 0
    if spent + look.old_blanks:
        graph.work += 2 * _WORK_OF_LAYING
        blanks = place_blanks(graph, look.table, look.side, look.place, node)
    return _open_loss(look, node, blanks, graph.nodes[node].beans - look.old_beans - spent, enough)


@part
def _open_loss(look: Look, node: int, blanks: int, from_pool: int, enough: float) -> float:
    """What the take that would suit an opponent best costs the owner of a word.

    It is the word that is looked at, or a play on it that takes so many beans from the pool. A take
    of either draws on the same beans. It stops at a loss that is clearly more than `enough`.
    """
    graph, table, player = look.graph, look.table, look.player
    past, old_id, bits = NONE, NONE, table.pool_bits
    source, its_blanks = node, -1  # For a make, the pool alone has all the beans.
    if look.place != NONE:
        old = table.words[look.place]
        source, its_blanks, past, old_id = (
            old.node,
            old.blanks,
            old.past,
            graph.nodes[old.node].word,
        )
        bits = added_bits(bits, lettered(graph, source, its_blanks)[0])
    key = lettered(graph, node, blanks)[1]
    own_beans, old_blanks = graph.nodes[node].beans, popcount(blanks)
    danger, blank = _danger(look, from_pool), value.blank_worth(player, table.face_down)
    add = min(player.their_add, table.pool_size - from_pool + look.their_blanks)
    most_lacking, best, loss = old_blanks + look.their_blanks, _NO_TAKE, 0.0
    for beans in range(min(own_beans + add, graph.most_beans), own_beans - 1, -1):
        if beans <= best:
            break
        slot = edges_of(graph, node, blanks, key, beans)
        at = slot.start - 1
        while True:
            at = next_edge(graph, at + 1, slot.stop, bits, most_lacking)
            if at >= slot.stop:
                break
            spent = max(0, least_lacking(graph, at, bits) - old_blanks)
            graph.work += _WORK_OF_A_PLAY
            if beans - blank * spent <= best:
                continue
            taker = graph.nodes[graph.edge_nodes[at]]
            exposure = graph.exposure_at[taker.level[player.their_rarity]]
            worth = value.worth(player, beans, old_blanks + spent, exposure, danger) - blank * spent
            if (worth <= best) | (taker.rarity > player.their_rarity) | (taker.word == old_id):
                continue
            if not may_become(graph, node, taker, False) or has_been(table, past, taker.word):
                continue
            graph.work += _WORK_OF_LAYING
            spent = max(0, lacking(graph, table, source, its_blanks, taker) - old_blanks)
            worth = value.worth(player, beans, old_blanks + spent, exposure, danger) - blank * spent
            if (spent <= look.their_blanks) & (worth > best):
                own_worth = word_worth(graph, player, node, blanks, danger)
                best, loss = worth, value.open_loss(player, own_beans, own_worth, worth)
                if loss > enough + value.NEXT_TO_NOTHING:
                    return loss
    return loss
