"""The options that ask for advice."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..advice.advisor import Question, read_question
from ..advice.tips import USUAL_PLAY_OUTS
from ..hints.filters import EVERY_PLAY, Filters
from ..hints.reach import REACHES, USUAL_REACH, read_reaches
from . import options
from .settings import usual_reaches

if TYPE_CHECKING:
    import argparse


def add_reaches(group: Any) -> None:
    *limited, widest = REACHES.values()
    most = "; ".join(f"{r.name} {r.make_letters}, {r.add}, {r.twists}" for r in limited)
    job = (
        f"what you can see in a race (default: the settings', or {USUAL_REACH}). The most letters "
        f"made, beans added and beans twisted: {most}; {widest.name} any. "
        "A child also knows fewer words"
    )
    group.add_argument("--reach", choices=REACHES, help=job)
    job = "the opponents' (default: the settings', or as yours)"
    group.add_argument("--their-reach", choices=REACHES, help=job)


def add_advice(parser: argparse.ArgumentParser, title: str) -> Any:
    group = parser.add_argument_group(title)
    add_reaches(group)
    group.add_argument(
        "--think",
        type=options.number(0, ". Beans go before --think"),
        nargs="?",
        const=USUAL_PLAY_OUTS,
        metavar="N",
        help=f"give win chances, from N play-outs (alone: {USUAL_PLAY_OUTS})",
    )
    return group


def question_for(args: argparse.Namespace, filters: Filters = EVERY_PLAY) -> Question:
    """The settings stay out of `args`, where they would pass for typed options."""
    usual, their_usual = usual_reaches(args)
    own, theirs = read_reaches(args.reach or usual or USUAL_REACH, args.their_reach or their_usual)
    own = own.narrowed(filters=filters)
    return read_question(
        own, theirs, args.think or 0, args.seed or 0, limit=10, pattern=filters.pattern
    )
