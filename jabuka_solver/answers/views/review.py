"""One side's review of a game, with every step ready to draw."""

from ...advice.tips import percent
from ...errors import counted
from ...game.match import YOU
from ...game.referee import Game
from ...game.shapes import Keys, ListOf
from ...hints.engine import Engine
from ...puzzles.puzzle import misses_of, puzzle_to_data
from ...puzzles.skill import is_own_side, is_users_side, shown_game
from ...review.grades import GOOD, MISSED, OKAY, Lesson, Moment, Review
from ...review.history import Step
from ...review.lessons import MISSED_MAKES, MISSED_TAKES
from ...review.levels import LEVELS, levels_to_data
from ...review.reviewing import Reviewer
from ...rules.play import Play
from ...rules.position import Position
from ..listing import Json
from ..review_words import headline, lesson_in_words, levels_in_words
from .cards import play_card, table_view
from .examining import FINDING, read_findings, read_reviewer
from .practice import shown_names
from .wording import (
    flipped,
    in_plain_words,
    listed,
    named,
    sentence,
    waiting,
    what_happened,
    who_won,
)

REVIEW = Keys(
    {"game": dict, "side": int},
    {"reach": str, "their_reach": str, "levels": LEVELS, "findings": ListOf(FINDING)},
    '{"game": {...}, "side": 0}',
)

_VERDICTS = {
    GOOD: "Good move",
    OKAY: "Okay move",
    MISSED: "Missed chance",
    "slip": "Small slip",
    "mistake": "Mistake",
    "blunder": "Big mistake",
}


def review(engine: Engine, asked: Json) -> Json:
    """Without `findings`, only the steps. `moves` says how many findings the rest needs."""
    game, reviewer = read_reviewer(engine, asked)
    side, findings = reviewer.side, asked.get("findings", [])
    names = shown_names(game.position) if isinstance(game, Game) else game.position.names
    telling = _Telling(reviewer, names)
    answer = {
        "names": names,
        "own": is_own_side(game, side),
        "adds_cards": is_own_side(game, side) and reviewer.history.ended,  # without being asked
        "moves": len(reviewer.moves),
        "levels": levels_to_data(reviewer.levels),
    }
    if reviewer.moves and not findings:
        return answer | {"graded": False, "steps": telling.steps(None)}
    return answer | telling.grades(reviewer.review(read_findings(reviewer, findings)))


def _asked(step: Step) -> str:
    return "asked for a flip" if step.before.face_down else "saw no play"


class _Telling:
    def __init__(self, reviewer: Reviewer, names: tuple[str, ...]) -> None:
        self._engine, self._names = reviewer.engine, names
        self._history, self._side = reviewer.history, reviewer.side

    def steps(self, graded: Review | None) -> list[Json]:
        steps = self._history.steps
        told = [self._step(step, graded.moment_in(step) if graded else None) for step in steps]
        return [*told, self._last_step()]

    def grades(self, graded: Review) -> Json:
        """`worst` and `open_win` name their steps by a `move`."""
        shown = shown_game(self._engine, graded) if is_users_side(graded) else None
        return {
            "graded": True,
            "levels_text": levels_in_words(graded, self._names),
            "lessons": [self._lesson(graded, lesson) for lesson in graded.lessons],
            "estimated": graded.counts_estimated,
            "headline": self._headline(graded),
            "counts": self._counts(graded),
            "worst": [moment.move for moment in graded.worst],
            "open_win": self._open_win(graded),
            "steps": self.steps(graded),
            "cards": list(map(puzzle_to_data, misses_of(self._engine, graded))),
            "shown": shown._asdict() if shown else None,
        }

    def _headline(self, graded: Review) -> str:
        if not graded.new_moments:
            return f"There is no move by {named(self._names[self._side])} to look at."
        return headline(graded)

    def _lesson(self, graded: Review, lesson: Lesson) -> Json:
        text, advice = lesson_in_words(graded, lesson)
        move = lesson.plays[0][0] if lesson.plays else None
        if lesson.kind in (MISSED_TAKES, MISSED_MAKES) and not graded.offers(*lesson.plays[0]):
            move = None  # Its step would show another play.
        return {"text": text, "advice": advice, "move": move}

    def _counts(self, graded: Review) -> str:
        counts = [counted(n, _VERDICTS[g].lower()) for g, n in graded.counts.items() if n]
        since = f"from move {first} on: " if (first := self._history.first_new) > 1 else ""
        return sentence(since + listed(counts)) if counts else ""

    def _open_win(self, graded: Review) -> Json | None:
        if not (win := graded.open_win):
            return None
        excuse = "They were just quicker." if win.within_reach else "It was very hard to spot."
        return {
            "move": win.move,
            "text": f"At the very end, {win.play.word} would have won the game. {excuse}",
            "play": self._card(win.position, self._side, win.play),
        }

    def _step(self, step: Step, moment: Moment | None) -> Json:
        play = None
        if step.play and step.event and step.event.side is not None:
            play = self._card(step.before, step.event.side, step.play, step.event.owner)
        return {
            "first": step.moves[0],
            "last": step.moves[-1],
            "table": self._table(step.before),
            "text": self._happened(step),
            "play": play,
            "moment": moment and self._moment(moment, play),
        }

    def _last_step(self) -> Json:
        """The table as the game left it. Its `chance` is the result, if there is one."""
        history = self._history
        winners, move = history.winners, history.steps[-1].moves[-1] + 1 if history.steps else 1
        text = "A tie-break decides it." if history.ended else "The game is not over yet."
        return {
            "first": move,
            "last": move,
            "title": "The end" if history.ended else "Now",
            "table": self._table(history.position),
            "text": who_won([self._names[side] for side in winners]) if winners else text,
            "chance": (self._side in winners) / len(winners) if winners else None,
        }

    def _happened(self, step: Step) -> str:
        names, event = self._names, step.event
        if event and event.laid and event.side is not None:
            old = event.source.word if event.source else None
            owner = None if event.owner is None else names[event.owner]
            told = what_happened(
                names[event.side], step.action, event.laid.word, old, owner, event.overruled
            )
            asked = step.asked and names[YOU] == "You"
            return f"You {_asked(step)}, but then {told}" if asked else told
        if step.action == "agree":
            who = [named(names[side]) for side in dict(step.agreements)]
            return sentence(f"{listed(who)} {_asked(step)}")
        if step.action == "flip":
            return flipped(step.turned)
        return "No play is left." if step.action == "end" else "The table was corrected."

    def _moment(self, moment: Moment, play: Json | None) -> Json:
        def option(card: Json | None, chance: float) -> Json:
            sure = not moment.position.face_down and chance in (0, 1)
            return {
                "play": card or {"how": waiting(moment.position.face_down)},
                "chance": chance,
                "percent": f"{chance:.0%}" if sure else percent(chance),
            }

        better, why = None, in_plain_words(moment.reasons)
        if moment.verdict == MISSED:
            why = f"The better play gains more beans, though your win chance hardly moves. {why}"
        if moment.is_miss:
            card = self._card(moment.position, self._side, moment.best) if moment.best else None
            better = option(card, moment.chances.best)
        return {
            "grade": moment.grade,
            "verdict": moment.verdict,
            "label": _VERDICTS[moment.verdict],
            "played": option(play if moment.played else None, moment.chances.played),
            "better": better,
            "why": why,
        }

    def _card(self, position: Position, side: int, play: Play, owner: int | None = None) -> Json:
        position = position._replace(names=self._names)
        return play_card(self._engine.bean_set, position, side, play, owner)

    def _table(self, position: Position) -> Json:
        view = table_view(self._engine, position._replace(names=self._names))
        return {key: view[key] for key in ("sides", "pool", "face_down")}
