"""A player's level, for `jabuka level` and the page."""

from ..puzzles.clock import Clock
from ..puzzles.progress import GAME, Progress
from ..puzzles.skill import (
    days_of,
    next_title_at,
    puzzles_for,
    robot_for,
    skill_of,
    title_for,
)
from .listing import Json


def level_answer(progress: Progress, clock: Clock) -> Json:
    skill = skill_of(progress, clock.now)
    games = sum(sample.result == GAME for sample in progress.samples.values())
    next_at = next_title_at(skill)
    return {
        "level": skill,
        "title": title_for(skill),
        "next": {"level": next_at, "title": title_for(next_at)} if next_at else None,
        "games": games,
        "puzzles": len(progress.samples) - games,
        "suits": {"robot": robot_for(skill), "puzzles": puzzles_for(skill)},
        "history": [
            {"days_ago": day.days_ago, "level": day.skill} for day in days_of(progress, clock)
        ],
    }
