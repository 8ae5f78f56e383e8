"""The referee. It prints nothing, and a move that it refuses changes nothing."""

import copy
from collections.abc import Collection, Mapping, Sequence, Set
from typing import Any

from .. import limits
from ..errors import OptionError, counted, quoted, require_type, whole_number
from ..rules.judge import Call, Judge, read_call
from ..rules.notation import LaidWord, Pool, is_spelled, read_blanks, to_laid_word
from ..rules.play import ACTIONS, Play
from ..rules.position import (
    Position,
    limit_laid_words,
    read_names,
    read_position,
    share_blanks,
    usual_names,
)
from ..rules.verdict import Verdict
from ..solver import Solver, engine_of
from .calls import IllegalMove, best_meaning, call_for, refusal
from .deal import Deal, TieBreak, leaders
from .log import Event, GameLog, State, play_event

_PHASES = {"playing": "still being played", "tie_break": "in its tie-break", "over": "over"}


class Game(GameLog):
    """One game, from a spill or from a `position`.

    `teams` gives the players in each team, and by default each plays alone. `blanks` deals each
    side so many, as a handicap. A copy of a game goes on by itself, with the same beans face down.
    """

    def __init__(
        self,
        solver: Solver,
        players: int | None = None,
        *,
        teams: Sequence[int] | None = None,
        names: Sequence[str] | None = None,
        seed: int = 0,
        blanks: Sequence[int] | None = None,
        position: Position | None = None,
    ) -> None:
        self._engine = engine_of(solver)
        self.solver, self.seed = solver, whole_number("seed", seed)

        # These three are internal.
        self.deal = Deal(self._engine.bean_set, self.seed)
        self.spilled = position is None
        self.notes: dict[str, Any] = {}  # stored with the game, for whoever runs it

        if isinstance(players, Position):
            raise OptionError("name the position, as in Game(solver, position=position).")
        if position is None:
            self.teams = _read_teams(players, teams, usual=2)
            sides = len(self.teams)
            names = usual_names(sides) if names is None else read_names(names, sides)
            if blanks is None:
                blanks = share_blanks(self.teams, self._engine.bean_set)
            else:
                blanks = _read_handicap(blanks, sides)
            super().__init__(self.deal.spill(names, blanks))
        elif blanks is not None:
            raise OptionError("a Position has its own blanks. Drop blanks.")
        else:
            position = read_position(position, self._engine.bean_set)
            limit_laid_words(len(position.words))
            sides = len(position.names)
            self.teams = _read_teams(players, teams, usual=sides)
            if len(self.teams) != sides:
                raise OptionError(f"the position has {sides} sides. Give so many players or teams.")
            names = read_names(position.names if names is None else names, sides)
            super().__init__(position._replace(names=names))
            self.deal.fill_in(position)

    @property
    def phase(self) -> str:
        """It is "playing", then perhaps "tie_break", and then "over"."""
        if not self.ending:
            return "playing"
        return "over" if self.winners else "tie_break"

    @property
    def agreed(self) -> frozenset[int]:
        return self.states[-1].agreed

    @property
    def winners(self) -> tuple[int, ...]:
        return self._tie_break.winners if self.ending else ()

    @property
    def tie_beans(self) -> dict[int, tuple[str, ...]]:
        """The beans of each side that still owes a word in a tie-break."""
        return self.deal.tie_beans(self._tie_break) if self.phase == "tie_break" else {}

    @property
    def _tie_break(self) -> TieBreak:
        return self.states[-1].tie_break or TieBreak(leaders(self.position.scores))

    def call(
        self, side: int, word: str | LaidWord | Play, *, source: str | LaidWord | None = None
    ) -> Verdict:
        """A side calls a word. The referee finds how, unless its beans or source are given."""
        self.require(side, "playing")
        if isinstance(word, Play):
            call = call_for(word)
        else:
            old = None if source is None else self._read_source(source)
            call = self._read(word)._replace(source=old)
        return self._play(side, call, self._engine.judge)

    def agree(self, side: int) -> tuple[str, ...]:
        """A side agrees to a flip, or after the last, that no play is left. Gives any flip."""
        self.require(side, "playing")
        position, agreed = self.position, self.agreed | {side}
        turned: tuple[str, ...] = ()
        one_bean_left = position.face_down == 1  # Anyone may turn that up.
        if len(agreed) < len(self.teams) and not one_bean_left:
            state = State(position, agreed=agreed)
        elif turned := self.deal.next_flip(position):
            left = position.face_down - len(turned)
            state = State(position._replace(pool=position.pool + turned, face_down=left))
        else:
            state = State(position, "no_play")
        self.add(Event(side, "agree"), state)
        return turned

    def tie_word(self, side: int, word: str | LaidWord | None) -> None:
        """A tied side gives its longest word from its `tie_beans`, or None."""
        self._tie_word(side, word, self._engine.judge)

    def record(self, event: Event) -> None:
        """Internal. A word that counted when it was played still counts, whatever the list."""
        assert event.side is not None
        judge = Judge(self._engine.bean_set, self._engine.rules, why_unlisted=lambda _: None)
        if event.action == "agree":
            self.agree(event.side)
        elif event.action == "tie_word":
            self._tie_word(event.side, event.laid, judge)
        else:
            self.require(event.side, "playing")
            self._play(event.side, call_for(event), judge, event.owner)

    def require(self, side: int, phase: str) -> None:
        """Internal. Refuse a move by no side, or at the wrong time."""
        self.position.require_side(side)
        if self.phase != phase:
            raise IllegalMove(f"The game is {_PHASES[self.phase]}.")

    def __repr__(self) -> str:
        position, plays = self.position, sum(event.action in ACTIONS for event in self.events)
        sides = zip(position.names, position.scores, strict=True)
        scores = ", ".join(f"{name}: {score}" for name, score in sides)
        if self.phase == "playing":
            standing = f"{position.face_down} face down"
        elif self.phase == "tie_break":
            standing = "in its tie-break"
        else:
            standing = "drawn" if self.winners[1:] else f"won by {position.names[self.winners[0]]}"
            if len(leaders(position.scores)) > 1:
                standing += " in a tie-break"
        return f"<Game seed {self.seed}, {counted(plays, 'play')}, {standing} ({scores})>"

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
        (play, owner), verdict = best_meaning(self.position, side, call, judge, owner)
        after = self.position.after(side, play, owner=owner)
        self.add(play_event(side, play, owner), self.states[-1].after_play(after))
        return verdict

    def _tie_word(self, side: int, word: str | LaidWord | None, judge: Judge) -> None:
        self.require(side, "tie_break")
        if side not in self.tie_beans:
            raise IllegalMove("That side owes no word in this round.")
        laid = None
        if word is not None:
            call = self._read(word)._replace(action="make", pool=Pool(self.tie_beans[side]))
            if not (verdict := judge.judge(call)):
                raise refusal(verdict)
            laid = verdict.laid
        tie_break = self._tie_break.after(side, laid.word if laid else "")
        self.add(Event(side, "tie_word", laid), self.states[-1]._replace(tie_break=tie_break))


def require_game(game: object) -> None:
    require_type(game, Game, "Pass one, such as Game(solver) or Game(solver, position=position).")


def _read_handicap(blanks: Sequence[int], sides: int) -> tuple[int, ...]:
    in_order = isinstance(blanks, Collection) and not isinstance(blanks, str | Mapping | Set)
    if not in_order or len(blanks) != sides:
        raise OptionError(
            f"blanks gives each of the {sides} sides a number from 0 to {limits.BLANKS}, "
            f"not {quoted(blanks)}."
        )
    return tuple(read_blanks("blanks", count) for count in blanks)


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
