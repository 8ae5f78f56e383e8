"""The line that tells what has just happened at a real table."""

from collections import Counter
from itertools import takewhile

from ...errors import counted
from ...game.real_game import RealGame
from ...reasons import marked
from ...rules.notation import LaidWord
from ...rules.play import ACTIONS
from ...rules.position import Position
from .wording import flipped, listed, named, sentence, what_happened

_FLIPS_TOLD = 8


def latest_news(game: RealGame, of_the_bag: str | None) -> str:
    """Flips in a row are told together, since they are tapped in one go."""
    undo = game.steps.next_undo
    if undo is None:
        empty = not (game.position.pool or game.position.words)
        return "Tap each bean that lies face up." if empty else of_the_bag or "The table is ready."
    flips = list(takewhile(lambda event: event.action == "flip", reversed(game.events)))
    if undo.start or not flips:
        return last_step(game)
    if too_many := game.states[-1].too_many:
        return f"That is {counted(too_many, 'bean')} too many. Is one entered twice?"
    if of_the_bag:
        return of_the_bag
    faces = ", ".join(marked(flip.bean or "") for flip in reversed(flips[:_FLIPS_TOLD]))
    return f"Flipped {len(flips)}: {'… ' * (len(flips) > _FLIPS_TOLD)}{faces}"


def last_step(game: RealGame) -> str:
    if (undo := game.steps.next_undo) is None:
        return ""
    sides = [f"The sides are {listed(list(map(named, game.start.names)))}."] if undo.start else []
    places = range(len(game.events))[len(game.events) - undo.drop :]
    return " ".join([*sides, *(event_told(game, place) for place in places)])


def event_told(game: RealGame, place: int) -> str:
    event, before, after = game.events[place], *(s.position for s in game.states[place : place + 2])
    name = after.names[event.side or 0]
    owner = None if event.owner is None else after.names[event.owner]
    new, old = event.laid.word if event.laid else "", event.source and event.source.word
    if event.action in ACTIONS:
        return what_happened(name, event.action, new, old or None, owner, event.overruled)
    number = event.number or 0
    changed = _changed(event.source, event.laid) if event.source and event.laid else ""
    moved = _beans_moved(before, after)
    return {
        "flip": flipped([event.bean or ""]),
        "remove": f"Took {marked(event.bean or '')} out of the pool.",
        "put": changed or f"{name}: added {new}.",
        "lay_again": " ".join([changed, *moved]),
        "lift": f"{name}: removed {old}, with its beans.",
        "put_back": f"The beans of {old} are back in the pool.",
        "give": f"Gave {old} to {named(name)}.",
        "give_back": " ".join([f"Gave {new} back to {named(name)}, in place of {old}.", *moved]),
        "blanks": f"{name}: {counted(number, 'blank')} in hand.",
        "face_down": f"{counted(number, 'bean')} face down.",
        "end": "No play is left.",
    }[event.action]


def _changed(old: LaidWord, new: LaidWord) -> str:
    if old.faces != new.faces or len(swapped := {*old.blanks} ^ {*new.blanks}) != 1:
        return f"Changed the beans of {new.word}."
    [place] = swapped
    article = "a" if place in new.blanks else "no"
    return f"The {marked(new.faces[place])} of {new.word} is {article} blank."


def _beans_moved(before: Position, after: Position) -> list[str]:
    old, new = Counter(before.pool), Counter(after.pool)
    moved = [("out of the pool", old - new), ("back in the pool", new - old)]
    hands = zip(after.names, before.blanks, after.blanks, strict=True)
    blanks = [f"{name}: {counted(now, 'blank')} in hand." for name, was, now in hands if now != was]
    return [
        sentence(f"{where}: {listed([marked(face) for face in faces.elements()])}")
        for where, faces in moved
        if faces
    ] + blanks
