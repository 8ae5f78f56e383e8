"""The referee. It prints nothing, and a move that it refuses changes nothing."""

import copy
from collections.abc import Sequence
from typing import Any, NamedTuple

from .. import limits
from ..errors import JabukaError, OptionError, quoted, require_type, whole_number
from ..rules.judge import Call, Judge, read_call
from ..rules.notation import LaidWord, Pool, is_spelled, to_laid_word
from ..rules.play import Play
from ..rules.position import Position, limit_laid_words, read_names, read_position, usual_names
from ..rules.verdict import Verdict
from ..solver import Solver, engine_of
from .calls import Ruling, best_play, nearest_miss, rulings
from .deal import Deal
from .tie_break import TieBreak

_PHASES = {"playing": "still being played", "tie_break": "in its tie-break", "over": "over"}


class IllegalMove(JabukaError):
    """A refused move. `reason_code` is the judge's, "no_such_word" or "out_of_turn"."""

    def __init__(self, reason: str, reason_code: str = "out_of_turn") -> None:
        super().__init__(reason)
        self.reason_code = reason_code


class Event(NamedTuple):
    """A move that was accepted."""

    side: int
    action: str  # make, take, extend, agree or tie_word
    laid: LaidWord | None = None
    source: LaidWord | None = None
    owner: int | None = None  # whose word the source was


class Game:
    """One game, from a spill or from a `position`.

    `teams` gives the players in each team, and by default each plays alone. A copy of a game goes
    on by itself, with the same beans face down.
    """

    def __init__(
        self,
        solver: Solver,
        players: int | None = None,
        *,
        teams: Sequence[int] | None = None,
        names: Sequence[str] | None = None,
        seed: int = 0,
        position: Position | None = None,
    ) -> None:
        self._engine = engine_of(solver)
        self.solver, self.seed = solver, whole_number("seed", seed)
        self.events: list[Event] = []
        self.phase = "playing"  # then perhaps "tie_break", and then "over"
        self.ending: str | None = None  # "jabuka" or "no_play"
        self.winners: tuple[int, ...] = ()
        self.agreed: frozenset[int] = frozenset()
        self.tie_beans: dict[int, tuple[str, ...]] = {}  # of the sides that still owe a word
        self._tie_break = TieBreak()

        # These three are internal.
        self.deal = Deal(self._engine.bean_set, self.seed)
        self.start: Position | None = None  # None for a spill
        self.notes: dict[str, Any] = {}  # stored with the game, for whoever runs it

        if isinstance(players, Position):
            raise OptionError("name the position, as in Game(solver, position=position).")
        if position is None:
            self.teams = _read_teams(players, teams, usual=2)
            sides = len(self.teams)
            names = usual_names(sides) if names is None else read_names(names, sides)
            self.position = self.deal.spill(names, self.teams)
        else:
            position = read_position(position, self._engine.bean_set)
            limit_laid_words(len(position.words))
            sides = len(position.names)
            self.teams = _read_teams(players, teams, usual=sides)
            if len(self.teams) != sides:
                raise OptionError(f"the position has {sides} sides. Give so many players or teams.")
            names = read_names(position.names if names is None else names, sides)
            self.position = self.start = position._replace(names=names)
            self.deal.fill_in(position)

    def call(
        self, side: int, word: str | LaidWord | Play, *, source: str | LaidWord | None = None
    ) -> Verdict:
        """A side calls a word. The referee finds how, unless its beans or source are given."""
        self.require(side, "playing")
        if isinstance(word, Play):
            call = Call(word.word, word.action, source=word.source, spelled=word.laid)
        else:
            old = None if source is None else self._read_source(source)
            call = self._read(word)._replace(source=old)
        return self._play(side, call, self._engine.judge)

    def agree(self, side: int) -> tuple[str, ...]:
        """A side agrees to a flip, or after the last, that no play is left. Gives any flip."""
        self.require(side, "playing")
        self.events.append(Event(side, "agree"))
        self.agreed |= {side}
        one_bean_left = len(self.deal.face_down) == 1  # Anyone may turn that up.
        if len(self.agreed) < len(self.teams) and not one_bean_left:
            return ()
        self.agreed = frozenset()
        if not self.deal.face_down:
            self._end("no_play")
            return ()
        turned = self.deal.flip(2 * len(self.teams))
        pool = self.position.pool + turned
        self.position = self.position._replace(pool=pool, face_down=len(self.deal.face_down))
        return turned

    def tie_word(self, side: int, word: str | LaidWord | None) -> None:
        """A tied side gives its longest word from its `tie_beans`, or None."""
        self._tie_word(side, word, self._engine.judge)

    def call_as_ruled(self, side: int, play: Ruling) -> Verdict:
        """Internal. Make exactly one of the plays that a call could be."""
        self.require(side, "playing")
        verdict = play.verdict
        call = Call(verdict.word, verdict.action, source=verdict.source, spelled=verdict.laid)
        return self._play(side, call, self._engine.judge, play.owner)

    def require(self, side: int, phase: str) -> None:
        """Internal. Refuse a move by no side, or at the wrong time."""
        self.position.require_side(side)
        if self.phase != phase:
            raise IllegalMove(f"The game is {_PHASES[self.phase]}.")

    def __copy__(self) -> "Game":
        return copy.deepcopy(self)  # Two games that shared their events would spoil each other.

    def _read(self, word: str | LaidWord) -> Call:
        if isinstance(word, LaidWord):
            return Call(word.word, spelled=word)
        return read_call(word, self._engine.bean_set)

    def _read_source(self, source: str | LaidWord) -> LaidWord:
        """A plain word names the laid word that reads so, whatever its beans."""
        typed = to_laid_word(source, self._engine.bean_set)
        on_table = [word.laid for word in self.position.words]
        if typed in on_table or is_spelled(source, typed):
            return typed
        return next((laid for laid in on_table if laid.word == typed.word), typed)

    def _play(self, side: int, call: Call, judge: Judge, owner: int | None = None) -> Verdict:
        """Make the best legal play that a call can mean."""
        ruled = rulings(self.position, side, call, judge, owner)
        if not ruled:
            reason = f"There is no word {call.source} on the table to play on."
            raise IllegalMove(reason, "no_such_word")
        legal = [ruling for ruling in ruled if ruling.verdict.legal]
        if not legal:
            raise _refusal(nearest_miss(ruled))
        flips_left = self.position.face_down > 0
        verdict, owner = best_play(legal, flips_left)

        self.position = self.position.after(side, verdict, owner=owner)
        self.events.append(Event(side, verdict.action or "", verdict.laid, verdict.source, owner))
        self.agreed = frozenset()  # What they agreed to was a table that has now changed.
        if not flips_left:
            self._end("jabuka")
        return verdict

    def _tie_word(self, side: int, word: str | LaidWord | None, judge: Judge) -> None:
        self.require(side, "tie_break")
        if side not in self.tie_beans:
            raise IllegalMove("That side owes no word in this round.")
        laid = None
        if word is not None:
            call = self._read(word)._replace(action="make", pool=Pool(self.tie_beans[side]))
            if not (verdict := judge.judge(call)):
                raise _refusal(verdict)
            laid = verdict.laid
        self.events.append(Event(side, "tie_word", laid))
        self._tie_break.record(side, len(laid.word) if laid else 0)
        del self.tie_beans[side]
        if not self.tie_beans:
            self._settle(self._tie_break.end_round())

    def _end(self, ending: str) -> None:
        self.ending, scores = ending, self.position.scores
        self._settle([side for side, score in enumerate(scores) if score == max(scores)])

    def _settle(self, leaders: list[int]) -> None:
        """Name the winner, or begin a round of the tie-break."""
        if len(leaders) == 1 or self._tie_break.exhausted:
            self.phase, self.winners = "over", tuple(leaders)
        else:
            self.phase, self.tie_beans = "tie_break", self.deal.tie_beans(leaders)


def require_game(game: object) -> None:
    require_type(game, Game, "Pass one, such as Game(solver) or Game(solver, position=position).")


def restarted(game: Game) -> Game:
    """The game before its first move."""
    names = game.position.names
    return Game(game.solver, teams=game.teams, names=names, seed=game.seed, position=game.start)


def replay_event(game: Game, event: Event) -> None:
    """Repeat a recorded move. A word that counted then still counts, whatever the list."""
    judge = Judge(game._engine.bean_set, game._engine.rules, why_unlisted=lambda _: None)
    if event.action == "agree":
        game.agree(event.side)
    elif event.action == "tie_word":
        game._tie_word(event.side, event.laid, judge)
    else:
        game.require(event.side, "playing")
        call = game._read(event.laid or "")._replace(action=event.action, source=event.source)
        game._play(event.side, call, judge, event.owner)


def _refusal(verdict: Verdict) -> IllegalMove:
    return IllegalMove(verdict.reason or "", verdict.reason_code or "")


def _read_teams(players: int | None, teams: Sequence[int] | None, usual: int) -> tuple[int, ...]:
    if teams is None:
        count = usual if players is None else whole_number("players", players)
        teams = [1] * min(count, limits.PLAYERS + 1)
    elif not isinstance(teams, list | tuple):
        raise OptionError(f"teams lists each team's players, as in [2, 2], not {quoted(teams)}.")
    sizes = tuple(whole_number("a team's size", size, 1) for size in teams)
    if len(sizes) < 2 or sum(sizes) > limits.PLAYERS or players not in (None, sum(sizes)):
        raise OptionError(f"a game has 2 to {limits.PLAYERS} players in all, on two or more sides.")
    return sizes
