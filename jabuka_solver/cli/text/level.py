"""A player's level, as the terminal tells it."""

from collections.abc import Iterator

from ...answers.listing import Json
from ...errors import counted
from ...puzzles.skill import title_for
from .terminal import columns, paint, wrap

_LONGEST_BAR = 50


def level_lines(answer: Json) -> Iterator[str]:
    level, goal, suits = answer["level"], answer["next"], answer["suits"]
    if answer["games"] or answer["puzzles"]:
        yield paint(f"You are a {answer['title']}, at level {level}.", "bold", "green")
        seen = {"game": answer["games"], "puzzle": answer["puzzles"]}
        basis = " and ".join(counted(number, noun) for noun, number in seen.items() if number)
        yield f"That is a guess from {basis}."
    else:
        yield paint(f"Everyone starts as a {answer['title']}, at level {level}.", "bold", "green")
        yield "To grow, solve a puzzle, or finish a game with few hints."
    if goal:
        yield f"At level {goal['level']} you become a {goal['title']}."
    if days := answer["history"]:
        rows = [(_when(day["days_ago"]), day["level"], _bar(day["level"])) for day in days]
        yield from ["", *columns(rows, "<><")]
    yield from ["", "These suit you:"]
    yield f"  jabuka play --robots {suits['robot']}"
    yield f"  jabuka puzzle --level {suits['puzzles']}"


def _when(days_ago: int) -> str:
    return {0: "Today", 1: "Yesterday"}.get(days_ago, f"{days_ago:,} days ago")


def _bar(level: int) -> str:
    return paint("█" * min(level, _LONGEST_BAR), "green")


def change_lines(before: int, after: int) -> list[str]:
    """Only a rise is cheered."""
    title = title_for(after)
    if after <= before:
        told = f"You are a {title}, at level {after}."
    elif title == title_for(before):
        told = f"You are up to level {after}, as a {title}!"
    else:
        told = f"You have grown into a {title}, at level {after}!"
    return wrap(f"{told} See more: jabuka level")


def first_game_lines(playing: str, easier: str) -> list[str]:
    command = paint(f"jabuka play --robots {easier}", "bold")
    return [f"You play {playing}. For a child, try: {command}"]


def suggestion_lines(playing: str, suits: str, level: int) -> list[str]:
    if playing == suits:
        return [f"You play {playing}, the robot that suits your level of {level}."]
    return [
        f"You play {playing}, but {suits} suits your level of {level} better.",
        f"For that, type /quit, and then: {paint(f'jabuka play --robots {suits}', 'bold')}",
    ]
