"""The answer of `jabuka review`."""

from collections.abc import Iterator

from ..hints.engine import Engine
from ..reasons import in_words
from ..review.grades import GOOD, Chances, Lesson, Moment, Review
from .listing import Json, Listing
from .review_words import lesson_in_words


def review_answer(engine: Engine, review: Review) -> Listing:
    win = review.open_win
    head = engine.heading(engine.judge_vocab) | {
        "side": review.side + 1,
        "name": review.history.position.names[review.side],
        "reach": review.reach,
        "their_reach": review.their_reach,
        "relaxed": review.levels.relaxed,
        "levels": [level._asdict() for level in review.levels.sides],
        "think": review.think,
        "counts_estimated": review.counts_estimated,
        "deciding": [moment.move for moment in review.deciding],
        "worst": [moment.move for moment in review.worst],
        "lessons": [_lesson(review, lesson) for lesson in review.lessons],
        "open_win": win and {"move": win.move, "play": win.play.to_dict()},
        "passes": [_row(moment) for moment in review.moments if moment.passed],
    }
    return Listing(head, "moves", list(_moves(review)))


def _moves(review: Review) -> Iterator[Json]:
    """An agreement in which the side had no say loses nothing. The request has the grade."""
    for moment in review.moments:
        if not moment.passed:
            yield _row(moment)
        if moment.agreed_at:
            chances = Chances(moment.chances.played, moment.chances.played)
            agreement = Moment(moment.agreed_at, moment.position, None, None, chances)
            yield _row(agreement) | {"had_say": False, "verdict": GOOD}


def _lesson(review: Review, lesson: Lesson) -> Json:
    plays = [{"move": move, "play": play.to_dict()} for move, play in lesson.plays]
    return lesson._asdict() | {"plays": plays, "text": " ".join(lesson_in_words(review, lesson))}


def _row(moment: Moment) -> Json:
    return {
        "move": moment.move,
        "had_say": True,
        "played": moment.played.to_dict() if moment.played else None,
        "best": moment.best.to_dict() if moment.best else None,
        "loss": moment.loss,
        "grade": moment.grade,
        "verdict": moment.verdict,
        "beans_lost": max(0.0, moment.beans),
        "win_chance": moment.chances.played,
        "best_win_chance": moment.chances.best,
        "noise": moment.chances.noise,
        "method": moment.method,
        "reason": in_words(moment.reasons) or None,
    }
