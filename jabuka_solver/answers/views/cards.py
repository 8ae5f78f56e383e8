"""The table and its plays, ready to draw. A card is one play, with the moves that make it."""

from collections import Counter

from ...advice.thief import old_word
from ...game.log import Event, play_event
from ...game.overruling import Overruling
from ...game.records import event_to_data, position_to_data
from ...hints.engine import Engine
from ...reasons import marked
from ...rules.bean_files import bean_set_to_data
from ...rules.beans import BeanSet
from ...rules.play import Play
from ...rules.position import Position
from ..listing import Json
from ..tiles import in_order, play_tiles, tile, tiled_word
from .wording import blank_steps, how_to_play, listed, named, sentence


def table_view(engine: Engine, position: Position) -> Json:
    """What to draw, with the `position`, `rules` and `bean_set` by which the page asks about it."""
    bean_set, scores = engine.bean_set, position.scores
    sides = [
        {
            "name": name,
            "score": scores[side],
            "blanks": position.blanks[side],
            "words": [tiled_word(laid, bean_set) for laid in position.words_of(side)],
        }
        for side, name in enumerate(position.names)
    ]
    return {
        "sides": sides,
        "pool": [tile(face, bean_set) for face in in_order(position.pool)],
        "face_down": position.face_down,
        "position": position_to_data(position),
        "rules": engine.rules._asdict(),
        "bean_set": bean_set_to_data(bean_set),
    }


def shown_play(bean_set: BeanSet, play: Play, whose: str | None = None) -> Json:
    """What every card has: the new word's beans, and how to get there."""
    return {
        "word": play.word,
        "laid": str(play.laid),
        "tiles": play_tiles(play, bean_set),
        "how": how_to_play(play, whose),
    }


def play_card(
    bean_set: BeanSet, position: Position, side: int, play: Play, owner: int | None = None
) -> Json:
    """Without an `owner`, the old word is the one that the referee would play on."""
    if owner is None and (old := old_word(position, side, play)):
        owner = old.owner
    # With one opponent, there is no need to say whose word it is.
    whose = position.names[owner] if owner is not None and len(position.names) > 2 else None
    return shown_play(bean_set, play, whose) | {
        "swing": play.swing,
        "moves": [event_to_data(play_event(side, play, owner))],
    }


def overruling_card(
    bean_set: BeanSet, position: Position, side: int, overruling: Overruling
) -> Json:
    old = overruling.old
    if old is None:
        event, how = Event(side, "make", overruling.laid), "Make it from the pool."
    else:
        action = "extend" if old.owner == side else "take"
        event = Event(side, action, overruling.laid, old.laid, old.owner)
        how = sentence(f"Take {old.laid.word} from {named(position.names[old.owner])}")
        if action == "extend":
            how = f"Change {old.laid.word} to {overruling.laid.word}."
    if steps := blank_steps(overruling.laid, old.laid if old else None):
        how += f" {sentence(', '.join(steps))}"
    how = " ".join([how, *_beans_amiss(overruling)])
    moves = [event_to_data(event._replace(overruled=True))]
    return tiled_word(overruling.laid, bean_set) | {"how": how, "moves": moves}


def _beans_amiss(overruling: Overruling) -> list[str]:
    """A double cannot be cut in two, so single beans stand in for one that is split."""
    old, missing, told = overruling.old, Counter(overruling.missing), []
    added = Counter(overruling.laid.lettered) - Counter(old.laid.lettered if old else ())
    for face in overruling.left_over:
        if len(face) == 2 and Counter(face) <= added:
            told.append(f"Swap the double {marked(face)} for two single beans.")
            added, missing = added - Counter(face), missing - Counter(face)
    if missing:
        told.append(f"We forgot to enter {listed(list(map(marked, missing.elements())))}.")
    if overruling.left_over:
        told.append(f"Put {listed(list(map(marked, overruling.left_over)))} back in the pool.")
    return told
