"""The text output of `jabuka play`."""

from collections.abc import Iterator, Sequence

from ...advice.tips import Advice, tips_that_matter
from ...errors import counted
from ...game.log import Event
from ...game.match import YOU, Agreed, GaveTieWord, News, Played
from ...game.referee import Game
from ...rules.beans import BeanSet
from ...rules.notation import Pool
from ...rules.position import Position
from .advice import advice_lines
from .plays import how, pool_lines
from .terminal import paint, wrap

_TIPS = 4


def position_lines(position: Position, bean_set: BeanSet) -> Iterator[str]:
    for side, name in enumerate(position.names):
        hand = f"{position.scores[side]} beans, {counted(position.blanks[side], 'blank')}"
        words = " ".join(map(str, position.words_of(side)))
        yield from wrap(words, f"{paint(name, 'bold')} ({hand}): ", 4)
    yield from pool_lines(Pool(position.pool), bean_set)
    if position.face_down:
        yield f"Face down: {position.face_down}"


def table_lines(position: Position, bean_set: BeanSet) -> Iterator[str]:
    """For a player who is to move."""
    yield ""
    yield from position_lines(position, bean_set)
    if not position.face_down:
        yield from wrap(
            "That was the final flip: the next play ends the game. Enter says that none is left."
        )


def tie_break_lines(beans: tuple[str, ...], bean_set: BeanSet) -> list[str]:
    prompt = "Tie-break: type your longest word, or Enter for none."
    return ["", prompt, *pool_lines(Pool(beans), bean_set)]


def news_lines(news: News, names: tuple[str, ...], move: int) -> list[str]:
    """`move` is the number by which a review names it."""
    match news:
        case Played(side, play):
            source = f"{play.source} → " if play.source else ""
            laid = paint(play.laid, "bold", "green" if side == YOU else "red")
            who = paint(names[side], "bold")
            return wrap(f"{play.action} {source}{laid} ({how(play)})", f"{move}. {who}: ", 4)
        case GaveTieWord(side, word):
            return [f"Tie-break, {names[side]}: {word or 'no word'}"]
        case Agreed(turned):
            start = f"{move}. {paint('Flip:', 'bold', 'yellow')} "
            return wrap(" ".join(turned), start) if turned else []


def undo_lines(undone: Sequence[Event], names: tuple[str, ...]) -> list[str]:
    parts = [] if undone[0].side == YOU and undone[0].laid else ["your Enter"]
    for event in undone:
        if event.laid and event.side is not None:
            whose = "your" if event.side == YOU else f"{names[event.side]}'s"
            parts.append(f"{whose} {event.laid}")
    return wrap(f"{', '.join(parts)}.", f"{paint('Undone:', 'bold', 'yellow')} ")


def word_or_command(word: str) -> str:
    return f'Type "/{word}" for the command, or "{word}!" to play that word.'


def hint_lines(advice: Advice, position: Position) -> list[str]:
    return advice_lines(advice, tips_that_matter(advice, _TIPS), position, YOU)


def ending_lines(game: Game) -> Iterator[str]:
    names, scores = game.position.names, game.position.scores
    yield paint("\nJABUKA!" if game.ending == "jabuka" else "\nNo play is left.", "bold")
    yield from wrap(", ".join(f"{name} {scores[side]}" for side, name in enumerate(names)))
    winners = " and ".join(names[side] for side in game.winners)
    yield paint("You win!" if game.winners == (YOU,) else f"Winner: {winners}.", "bold")
