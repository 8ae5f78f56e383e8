"""What a review says of a whole game. The terminal, the JSON and the page say the same."""

from ..errors import counted
from ..game.robots import ROBOTS
from ..puzzles.skill import robot_for
from ..review import lessons
from ..review.grades import GOOD, Lesson, Review
from ..review.levels import FINDS_NOTHING, MOVES, NAMED, TIPS, Level
from ..rules.play import Play

_MOST_NAMED = 4
_MANY_MOVES = 3
# What a side is said to do, from the skill that shows it
_SPOTS = {
    FINDS_NOTHING: "getting started",
    6: "spotting the easier words",
    13: "spotting everyday words",
    23: "spotting tricky words too",
}


def headline(review: Review) -> str:
    once = " A play that you missed again is shown once." if review.skips_repeats else ""
    return _summary(review) + once


def _summary(review: Review) -> str:
    history, count = review.history, len(review.worst)
    so_far = "" if history.ended else " so far"
    moments = "This moment" if count == 1 else f"These {count} moments"
    if not count:
        if review.lost and review.lessons:
            return "No one move lost this game."
        if review.lost:
            return "No move of yours lost this game. Better luck next time!"
        if review.lessons or review.counts[GOOD] * 2 < len(review.new_moments):
            return f"There is no big miss{so_far}."
        behind = not history.winners and review.moments and review.moments[-1].chances.played < 0.5
        return f"{'' if behind else 'Well played! '}There is no bad move{so_far}."
    if history.winners == (review.side,):
        return f"Well done! {moments} could have gone even better."
    if not review.deciding:
        return f"{moments} cost the most beans{so_far}."
    return f"{moments} mattered most{so_far}."


def lesson_in_words(review: Review, lesson: Lesson) -> tuple[str, str]:
    """What happened, and what to try next time."""
    times, beans, some = lesson.times, counted(lesson.beans, "bean"), _some(lesson)
    match lesson.kind:
        case lessons.MISSED_TAKES:
            words = counted(times, "word")
            told = f"You passed over {words} well worth taking, with {beans} in all: {some}."
            if lesson.open_for >= _MANY_MOVES:
                which = "It" if times == 1 else "The first"
                told += f" {which} lay open on {lesson.open_for} of your moves."
            return (
                told,
                "Before each flip, try the pool's beans on each of their words.",
            )
        case lessons.MISSED_MAKES:
            return (
                f"You left {counted(times, 'word')} in the pool, with {beans} in all: {some}.",
                "Before each flip, have one more look at the pool.",
            )
        case lessons.TAKEN_BACK:
            return (
                f"They took {times} of your new words at once, with {beans} in all: {some}.",
                "Before you call a word, see if a twist or one more bean would take it.",
            )
        case lessons.SLOWER:
            return (
                f"They were quicker. {counted(times, 'time').capitalize()}, they called first "
                f"while a word lay ready for you, such as {_some(lesson, 2, more=False)}.",
                "In a race, call the first good word that you see."
                + (" Or practise without the race." if review.history.robots else ""),
            )
        case lessons.KEPT_BLANKS:
            return (
                f"You ended with {counted(times, 'blank')} in your hand.",
                "A blank can be any letter, so use it to take a word before the game ends.",
            )
    easier = _easier_robot(review)
    return (
        "They spot more words than you can yet, so this game was hard to win from the start.",
        f"Try the {easier} robot for a closer game."
        if easier
        else "Puzzles will help you catch up.",
    )


def _some(lesson: Lesson, most: int = _MOST_NAMED, more: bool = True) -> str:
    def named(play: Play) -> str:
        return f"{play.source.word} → {play.word}" if play.source else play.word

    names = [named(play) for _, play in lesson.plays[:most]]
    if more and len(lesson.plays) > most:
        names.append(f"{len(lesson.plays) - most} more")
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _easier_robot(review: Review) -> str | None:
    """The one that suits the side, if it is weaker than the one that was played."""
    robots, names = review.history.robots, list(ROBOTS)
    played = max((names.index(robots[s].name) for s in robots if s != review.side), default=0)
    suits = robot_for(review.levels.sides[review.side].skill)
    return suits if names.index(suits) < played else None


def levels_in_words(review: Review, names: tuple[str, ...]) -> str:
    """How the win chances take each side to play on. A low number would only hurt a child."""
    levels = review.levels.sides
    told = [f"{name}: {_level(level)}." for name, level in zip(names, levels, strict=True)]
    if review.levels.relaxed:
        told.append("At the relaxed pace the robots wait their turn, which is a big help.")
    return " ".join(told)


def _level(level: Level) -> str:
    if level.basis == MOVES:
        spots = _SPOTS[max(least for least in _SPOTS if least <= level.skill)]
        return f"{spots}{' and playing safe' if level.careful else ''}, judged from the moves"
    if level.basis == TIPS:
        return f"playing as the tips do, within {level.reach} reach"
    return f"{level.reach} reach, as named" if level.basis == NAMED else "the robot's own level"
