"""A player's choice of play, compiled. ../choosing.py is its plain twin, dice for dice."""

from typing import Any

from ...hints.difficulty import adding_points, make_points
from ...hints.reach import FINDS_ALL
from ...index.fast.compiler import inline, part, share
from ...index.fast.vectors import popcount
from ...index.nodes import LEVELS
from ...lexicon.lexicon import MOST_FAMILIAR
from .. import value
from ..dice import SIDES, player_dice, roll, seconds_to_call, side_dice
from ..players import hardest_seen, pool_number, word_dice
from .difficulty import OUT_OF_REACH, change_in_take, least_difficulty, make_difficulty
from .edges import added_bits, edges_of, find_makes, least_lacking, lettered, next_edge
from .layout import NONE, Graph, Look, Node, PlayerRecord, Slot
from .table import has_been, lacking, may_become, place_blanks

share(roll, player_dice, seconds_to_call, side_dice, hardest_seen, pool_number, word_dice)
share(value.danger, value.worth, value.open_loss, value.feared, value.trouble, value.robbed)
share(value.blank_worth, value.beans_used, value.final_value)

_ANY_LOSS = _NOT_WEIGHED = 1e9
_SMALL_POOL = 10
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
    _roll_to_see(look, graph.nodes[word.node].word)
    # In an extension a blank keeps its letter, so it is as good as that letter's bean.
    blanks = 0 if word.owner == look.side else word.blanks
    bits, key = lettered(graph, word.node, blanks)
    have_bits = added_bits(table.pool_bits, bits)
    added = min(player.reach.add, table.pool_size + look.blanks)
    most = min(old_beans + added, player.max_length, graph.most_beans)
    still_open = min(most, word.most_beans[look.side])
    for spent in range(look.blanks + 1):
        for beans in range(most if spent else still_open, old_beans + spent - 1, -1):
            if adding_points(beans - old_beans, spent) > look.hardest:
                still_open -= (spent == 0) & (beans == still_open)
                continue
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
def _roll_to_see(look: Look, looked_at: int) -> None:
    skill = look.player.reach.skill if look.player.misses else FINDS_ALL
    look.hardest = hardest_seen(look.dice, skill, look.table.face_down, looked_at)


@inline
def _find_plays(look: Look, slot: Slot, have_bits: int, old_blanks: int, spent: int) -> int:
    """List in `found` the edges that may spend so many blanks, and no fewer, if any is seen."""
    graph, count = look.graph, 0
    at = slot.start - 1
    while True:
        at = next_edge(graph, at + 1, slot.stop, have_bits, old_blanks + spent)
        if at >= slot.stop:
            return count
        graph.work += _WORK_OF_A_PLAY
        if max(0, least_lacking(graph, at, have_bits) - old_blanks) == spent:
            graph.found[count] = graph.edge_nodes[at]
            count += (
                count > 0 or _difficulty(look, graph.nodes[graph.found[0]], spent) <= look.hardest
            )


@part
def _difficulty(look: Look, new: Node, spent: int) -> int:
    """Of a play on the word that is looked at. Past `hardest`, it may be any larger number."""
    graph, reach, old = look.graph, look.player.reach, look.table.words[look.place]
    points = least_difficulty(graph, graph.nodes[old.node], new, spent)
    if (
        (points > look.hardest)
        | (new.rarity > reach.rarity)
        | (new.familiarity < reach.familiarity)
    ):
        return OUT_OF_REACH
    graph.work += _WORK_OF_LAYING
    extends = old.owner == look.side
    if has_been(look.table, old.past, new.word) or not may_become(graph, old.node, new, extends):
        return OUT_OF_REACH
    if extends:
        return points
    return points + change_in_take(graph, reach, graph.nodes[old.node], old.blanks, new)


@inline
def _look_at_pool(look: Look) -> None:
    """The makes, in the same order."""
    graph, table, player = look.graph, look.table, look.player
    look.place = look.owner = NONE
    look.old_beans = look.old_blanks = 0
    look.old_gain = 0.0
    _roll_to_see(look, pool_number(table.pool_size))
    letters = min(max(player.make_letters, graph.min_length), player.max_length)
    most, known = min(letters, graph.most_beans), MOST_FAMILIAR - player.reach.familiarity
    still_open = min(most, table.pool_size, table.most_beans[look.side])
    for spent in range(look.blanks + 1):
        longest = min(most, table.pool_size + spent) if spent else still_open
        for beans in range(longest, max(1, spent - 1), -1):
            strangest = _strangest_seen(look, make_points(beans, spent))
            if strangest < 0:
                continue
            hopeless = 0  # the least level at which a make could not be the best
            while hopeless < LEVELS and _best_case(look, beans, spent, hopeless) >= look.best_score:
                hopeless += 1 if look.weighs else LEVELS
            if not hopeless:
                continue
            if (spent == 0) & (table.pool_size <= _SMALL_POOL):
                strangest = known  # To learn that there is none saves more than to list fewer.
            count = find_makes(look, beans, spent, letters, strangest, hopeless)
            if count:
                _weigh_found(look, count, beans, spent, letters)
            elif (spent == 0) & (hopeless == LEVELS) & (strangest == known) & (beans == still_open):
                still_open -= 1
    table.most_beans[look.side] = still_open


@inline
def _strangest_seen(look: Look, points: int) -> int:
    """Of the words for a play that has so many points besides. It is -1 if none is seen."""
    familiarity = look.player.reach.familiarity
    while (
        familiarity <= MOST_FAMILIAR and points + look.graph.word_points[familiarity] > look.hardest
    ):
        familiarity += 1
    return int(MOST_FAMILIAR - familiarity)


@inline
def _danger(look: Look, from_pool: int) -> float:
    player, pool = look.player, look.table.pool_size - from_pool
    skill = player.their_reach.skill
    return value.danger(player, look.table.face_down, pool, look.their_blanks, skill)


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
        level, spent = new.level[player.their_reach.rarity] * look.weighs, least_spent
        if level >= hopeless:
            continue
        if level != last_level:
            last_level, best_case = level, _best_case(look, beans, spent, level)
        score = best_case
        if score < look.best_score:
            hopeless = level
            continue
        if look.place == NONE:
            points = make_difficulty(graph, new, spent)
        else:
            points = least_difficulty(graph, graph.nodes[old_node], new, spent)
        if (points > look.hardest) | (new.letters < graph.min_length) | (new.letters > letters):
            continue
        tie = roll(word_dice(dice, table.pool_size, old_id, new.word), new.cuts)
        if not _beats(
            look, score - _trouble(look, points, new), tie
        ):  # All that follows lowers it.
            continue
        if graph.work > look.most_work:
            return
        if look.place != NONE:
            graph.work += _WORK_OF_LAYING
            spent = max(0, lacking(graph, table, old_node, old_blanks, new) - popcount(old_blanks))
            if spent > look.blanks:
                continue
            points = _difficulty(look, new, spent)
            if points > look.hardest:
                continue
            score = _best_case(look, beans, spent, level)
        score -= _trouble(look, points, new)
        if look.weighs and _beats(look, score, tie):
            score -= _loss_after(look, node, spent, score - look.best_score)
        if _beats(look, score, tie):
            look.best_score, look.best_tie = score, tie
            look.best_place, look.best_node = look.place, node


@inline
def _trouble(look: Look, points: int, new: Node) -> float:
    player, word = look.player, look.graph.word_points[new.familiarity]
    if look.weighs > player.misses:
        return value.trouble(player, player.reach.skill, points, word)
    return 0.0


@inline
def _beats(look: Look, score: float, tie: int) -> bool:
    return bool((score > look.best_score) | (score == look.best_score) & (tie > look.best_tie))


@inline
def word_worth(graph: Graph, player: Any, node: int, blanks: int, danger: float) -> float:
    word = graph.nodes[node]
    known = word.rarity <= max(player.reach.rarity, player.their_reach.rarity)
    exposure = graph.exposure_at[
        word.level[player.their_reach.rarity] if known else value.UNKNOWN_LEVEL
    ]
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
    """What the costliest take costs the owner of a word, by the chance that it is found.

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
    own, theirs = graph.nodes[node], player.their_reach
    own_worth = word_worth(graph, player, node, blanks, danger)
    add = min(theirs.add, table.pool_size - from_pool + look.their_blanks)
    most_lacking, most = old_blanks + look.their_blanks, 0.0
    for beans in range(own_beans, min(own_beans + add, graph.most_beans) + 1):
        easiest = value.feared(player, theirs.skill, adding_points(beans - own_beans, 0))
        if value.open_loss(player, own_beans, own_worth, beans) * easiest <= most:
            continue
        slot = edges_of(graph, node, blanks, key, beans)
        at = slot.start - 1
        while True:
            at = next_edge(graph, at + 1, slot.stop, bits, most_lacking)
            if at >= slot.stop:
                break
            spent = max(0, least_lacking(graph, at, bits) - old_blanks)
            graph.work += _WORK_OF_A_PLAY
            if (
                value.open_loss(player, own_beans, own_worth, beans - blank * spent) * easiest
                <= most
            ):
                continue
            taker = graph.nodes[graph.edge_nodes[at]]
            if (taker.rarity > theirs.rarity) | (taker.familiarity < theirs.familiarity):
                continue
            # A loss can only fall as more is known of the take, so it is checked twice.
            if _loss_to(look, own, own_worth, taker, old_blanks, spent, danger, 0) <= most:
                continue
            if taker.word == old_id or has_been(table, past, taker.word):
                continue
            graph.work += _WORK_OF_LAYING
            spent = max(0, lacking(graph, table, source, its_blanks, taker) - old_blanks)
            if spent > look.their_blanks or not may_become(graph, node, taker, False):
                continue
            change = change_in_take(graph, theirs, own, blanks, taker)
            if change != OUT_OF_REACH:
                loss = _loss_to(look, own, own_worth, taker, old_blanks, spent, danger, change)
                most = max(most, loss)
                if most > enough + value.NEXT_TO_NOTHING:
                    return most
    return most


@inline
def _loss_to(
    look: Look,
    own: Node,
    own_worth: float,
    taker: Node,
    old_blanks: int,
    spent: int,
    danger: float,
    change: int,
) -> float:
    """What one take costs, by the chance that it is found."""
    graph, player, theirs = look.graph, look.player, look.player.their_reach
    exposure = graph.exposure_at[taker.level[theirs.rarity]]
    worth = value.worth(player, taker.beans, old_blanks + spent, exposure, danger)
    worth -= value.blank_worth(player, look.table.face_down) * spent
    feared = value.feared(player, theirs.skill, least_difficulty(graph, own, taker, spent) + change)
    return value.open_loss(player, own.beans, own_worth, worth) * feared
