"""What a puzzle asks, its hints and its solution, and the verdict on an answer."""

from collections.abc import Iterable
from typing import NamedTuple

from ..advice.choosing import lead
from ..advice.comparing import Comparison, compare
from ..advice.open_plays import make_play
from ..errors import counted
from ..game.calls import every_play, nearest_miss, rulings, swing_of
from ..hints.engine import Engine
from ..hints.reach import REACHES
from ..rules.judge import Call, Judge
from ..rules.notation import LaidWord
from ..rules.play import Play
from ..rules.position import Target
from ..rules.verdict import Verdict
from .fit_words import familiarity_of, is_grim
from .puzzle import REVIEW, SOLVER, Move, Puzzle, engine_with, move_of, ruled
from .tables import common_plays, takes_back

RIGHT, WEAKER, ILLEGAL, CHOOSE = "right", "weaker", "illegal", "choose"

_AS_GOOD = 1.0  # beans of the quick value, which is too rough to tell closer plays apart
_TASKS = {
    "take": "Take one of their words, and win as many beans as you can.",
    "twist": "Twist a bean to take one of their words, and win as many beans as you can.",
    "double": "Use a double bean, and win as many beans as you can.",
    "safe": "Win as many beans as you can, with a word that they cannot take straight back.",
    "final": "The next play ends the game, so find the one that wins it.",
}


class Outcome(NamedTuple):
    """Only WEAKER is a miss. After CHOOSE, answer with the `call` of one of the `choices`."""

    result: str
    why: list[str]  # short sentences
    play: Verdict | None = None  # as the judge ruled it, or None for waiting
    choices: tuple[Move, ...] = ()
    estimated: bool = False  # whether it rests on the estimated bean counts


class Solution(NamedTuple):
    play: Play | None  # None is waiting
    why: list[str]


def task(puzzle: Puzzle) -> str:
    if word := _named_word(puzzle):
        return f"Make the word {word}, and lay it so that they cannot take it straight back."
    if puzzle.kind != REVIEW:
        return _TASKS[puzzle.kind]
    if not puzzle.position.face_down:
        return "The next play ends the game, so find your best move: a word, or waiting."
    return "You had a better move here, so find the best one: a word, or waiting for a flip."


def _named_word(puzzle: Puzzle) -> str | None:
    """A safe make asks only how to lay its word."""
    answer = puzzle.answer
    return answer.laid.word if puzzle.kind == "safe" and answer and not answer.source else None


def hints(engine: Engine, puzzle: Puzzle) -> list[str]:
    """Each step gives more away, and none gives the whole answer."""
    play = _answer_as_play(engine_with(engine, puzzle.bean_set, puzzle.rules), puzzle)
    if play is None:
        return ["Ask what each of your plays would give them.", "You do not have to play a word."]
    if _named_word(puzzle):
        return ["They may mix its beans up to take it.", "A double bean can never be split."]
    word, steps = play.word, []
    if play.source:
        whose = "your" if play.action == "extend" else "their"
        steps.append(f"Look at {whose} word {play.source.word}.")
        beans = ["a blank" if face == "?" else face for face in play.added]
        steps.append(f"Add {_listed(beans)}." if beans else "You need no bean from the pool.")
    else:
        steps.append(f"Make a word of {len(word)} letters from the pool.")
        if doubles := [face for face in play.laid.faces if len(face) == 2]:
            steps.append(f"Lay it with {_listed([f'the double {face}' for face in doubles])}.")
    if play.twists:
        steps.append(f"Twist {_listed([f'{old} to {new}' for old, new in play.twists])}.")
    shown = (len(word) + 1) // 3
    steps.append(f"The word is {' '.join(word[:shown] + '_' * (len(word) - shown))}")
    return steps


def solution(engine: Engine, puzzle: Puzzle) -> Solution:
    engine = engine_with(engine, puzzle.bean_set, puzzle.rules)
    play = _answer_as_play(engine, puzzle)
    if puzzle.kind != REVIEW:
        assert puzzle.answer is not None
        return Solution(play, _merits(engine, puzzle, ruled(puzzle, puzzle.answer)))
    missed = _verdict(puzzle, puzzle.missed)
    did = f"played {missed.word}" if missed else "waited"
    return Solution(play, [f"In the game, you {did}.", *_compare(engine, puzzle, missed).reasons])


def judge_answer(engine: Engine, puzzle: Puzzle, call: Call | None) -> Outcome:
    """None is waiting. A plain word gets its best meaning, unless the laying is the point."""
    engine = engine_with(engine, puzzle.bean_set, puzzle.rules)
    if call is None:
        return _graded(engine, puzzle, None)
    position, judge = puzzle.position, _judge(engine, puzzle)
    plays = every_play(position, SOLVER, call, judge, puzzle.bean_set)
    if not plays:
        refused = rulings(position, SOLVER, call, judge)
        if not refused:
            return Outcome(ILLEGAL, [f"There is no word {call.source} on the table to play on."])
        verdict = nearest_miss(refused)
        return Outcome(ILLEGAL, [verdict.reason or ""], verdict)
    verdicts = _answer_first(puzzle, call, [play.verdict for play in plays])
    moves = {move for verdict in verdicts if (move := move_of(verdict))}
    # The word that was missed in a game must not pass for the sake of a laying that nobody chose.
    missed_word = puzzle.missed is not None and puzzle.missed.laid.word == call.word
    if len(moves) > 1 and (puzzle.kind == "safe" or missed_word):
        choices = tuple(sorted(moves, key=lambda move: (-len(move.laid), str(move))))
        return Outcome(CHOOSE, [f"How will you lay {call.word}?"], choices=choices)
    outcomes = [_graded(engine, puzzle, verdict) for verdict in verdicts]
    return next((outcome for outcome in outcomes if outcome.result == RIGHT), outcomes[0])


def _answer_first(puzzle: Puzzle, call: Call, verdicts: list[Verdict]) -> list[Verdict]:
    """A plain word can mean the answer, even if the judge would put its blanks elsewhere."""
    answer = _verdict(puzzle, puzzle.answer)
    if not answer or call.spelled or call.word != answer.word:
        return verdicts
    if call.source not in (None, answer.source):
        return verdicts

    def beans(verdict: Verdict) -> tuple[object, ...]:
        laid = verdict.laid or LaidWord(())
        return verdict.source, laid.faces, puzzle.bean_set.tally(laid.lettered)

    return [answer, *(verdict for verdict in verdicts if beans(verdict) != beans(answer))]


def _judge(engine: Engine, puzzle: Puzzle) -> Judge:
    own_words = [move.laid.word for move in (puzzle.answer, puzzle.missed) if move]
    return Judge(
        puzzle.bean_set,
        puzzle.rules,
        lambda word: None if word in own_words else engine.why_unlisted(word),
    )


def _graded(engine: Engine, puzzle: Puzzle, played: Verdict | None) -> Outcome:
    if move_of(played) == puzzle.answer:
        result, why = RIGHT, solution(engine, puzzle).why
    elif fault := (_review_fault if puzzle.kind == REVIEW else _fault)(engine, puzzle, played):
        result, why = WEAKER, fault
    else:
        merits = _merits(engine, puzzle, played) if played and puzzle.kind != REVIEW else []
        other = puzzle.answer.laid.word if puzzle.answer else "waiting"
        is_guess = puzzle.kind == REVIEW and puzzle.position.face_down > 0
        how = "At a quick look, that is about" if is_guess else "That is at least"
        result, why = RIGHT, [*merits, f"{how} as good as our answer, {other}."]
    return Outcome(result, why, played, estimated=puzzle.rests_on_estimate)


def _fault(engine: Engine, puzzle: Puzzle, played: Verdict | None) -> list[str]:
    """Why a move falls short of the task, if it does. The answer is kept back for another try."""
    if played is None:
        return ["Waiting wins no beans, and there is a good play here."]
    if puzzle.kind == "final":
        wins = puzzle.position.wins(SOLVER, played)
        return [] if wins else [_compare(engine, puzzle, played).reasons[0], "Another play wins."]
    if puzzle.kind == "safe" and (taker := _taker(engine, puzzle, played)):
        return [f"They can take {played.word} straight back, as {taker}."]
    answer = _verdict(puzzle, puzzle.answer)
    if answer and (more := swing_of(answer) - swing_of(played)) > 0:
        return [_beans_won(played), f"Another play does better, by {counted(more, 'bean')}."]
    return []


def _review_fault(engine: Engine, puzzle: Puzzle, played: Verdict | None) -> list[str]:
    position, answer = puzzle.position, _verdict(puzzle, puzzle.answer)
    gain, best_gain, reasons = _compare(engine, puzzle, played)
    if move_of(played) == puzzle.missed:
        return ["You did the same in the game.", *reasons]
    if position.face_down:
        # Play-outs may have overruled the quick value, which can then favour the miss itself.
        missed_gain = _compare(engine, puzzle, _verdict(puzzle, puzzle.missed)).played_gain
        as_good = gain >= best_gain - _AS_GOOD and gain > missed_gain
    else:
        margin = lead(position.scores, SOLVER) + gain
        as_good = played is not None and (margin > 0 or (bool(answer) and gain >= best_gain))
    return [] if as_good else reasons


def _merits(engine: Engine, puzzle: Puzzle, play: Verdict) -> list[str]:
    """Why a play does what the task asks, in numbers that the player can count."""
    if puzzle.kind == "final":
        own, other = puzzle.position.scores_after(SOLVER, play)
        return [f"The word {play.word} wins the game, {own} to {other}."]
    if puzzle.kind == "safe":
        return [f"No common word takes {play.word} back.", *_trap(engine, puzzle, play)]
    return [_beans_won(play)]


def _beans_won(play: Verdict) -> str:
    if play.action == "take":
        return f"You win {len(play.laid or ())} beans, and they lose {len(play.source or ())}."
    return f"You win {counted(swing_of(play), 'bean')}."


def _trap(engine: Engine, puzzle: Puzzle, safe: Verdict) -> list[str]:
    """The most tempting play that is not safe: the same word laid otherwise, or a plain one."""
    every = _plainest_first(engine, common_plays(engine, puzzle.position, SOLVER))
    for play in sorted(every, key=lambda play: play.word != safe.word):
        if play.swing >= swing_of(safe) and (taker := _taker(engine, puzzle, play)):
            trap = "to lay it another way" if play.word == safe.word else play.word
            return [f"The trap was {trap}: they could take that as {taker}."]
    return []


def _taker(engine: Engine, puzzle: Puzzle, play: Play | Verdict) -> str | None:
    takes = _plainest_first(engine, takes_back(engine, puzzle.position, play))
    return takes[0].word if takes else None


def _plainest_first(engine: Engine, plays: Iterable[Play]) -> list[Play]:
    def trouble(play: Play) -> tuple[bool, int, str]:
        steps = len(play.twists) - familiarity_of(engine.lexicon, play.word)
        return is_grim(play.word), steps, str(play)

    return sorted(plays, key=trouble)


def _compare(engine: Engine, puzzle: Puzzle, played: Verdict | None) -> Comparison:
    answer, their_reach = _verdict(puzzle, puzzle.answer), REACHES[puzzle.their_reach]
    return compare(engine, puzzle.position, SOLVER, their_reach, played, answer)


def _verdict(puzzle: Puzzle, move: Move | None) -> Verdict | None:
    return ruled(puzzle, move) if move else None


def _answer_as_play(engine: Engine, puzzle: Puzzle) -> Play | None:
    if (move := puzzle.answer) is None:
        return None
    target = Target(ruled(puzzle, move).action or "", move.source)
    pool, word_id = puzzle.position.pool_for(SOLVER), engine.lexicon.find(move.laid.word)
    return make_play(engine, target, pool, move.laid, word_id)


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
