"""The referee. It prints nothing, and a move that it refuses changes nothing."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..errors import JabukaError, OptionError, quoted, whole_number
from ..rules.beans import BLANK
from ..rules.judge import Call, Judge, Verdict
from ..rules.notation import LaidWord, Pool, is_spelled, read_beans, to_laid_word
from ..rules.play import Play, swing
from ..rules.position import Position, TableWord
from ..solver import Solver

MOST_PLAYERS = 8
TIE_BEANS = 10
# With a list or a set that can make no word, a tie-break would never end.
_MOST_ROUNDS = 100


class IllegalMove(JabukaError):
    """A move that the referee refuses. `reason_code` is the judge's, or "out_of_turn"."""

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
    """One game. `teams` gives the players in each team, and by default each plays alone."""

    def __init__(
        self,
        solver: Solver,
        players: int | None = None,
        *,
        teams: Sequence[int] | None = None,
        names: Sequence[str] | None = None,
        seed: int = 0,
    ) -> None:
        self.teams = _read_teams(players, teams)
        sides, bean_set = len(self.teams), solver._table.bean_set
        self.solver, self.seed = solver, whole_number("seed", seed)
        self.events: list[Event] = []
        self.phase = "playing"  # then perhaps "tie_break", and then "over"
        self.ending: str | None = None  # "jabuka" or "no_play"
        self.winners: tuple[int, ...] = ()
        self.agreed: frozenset[int] = frozenset()
        self.tie_beans: dict[int, tuple[str, ...]] = {}  # of the sides that still owe a word
        self._judge: Judge = solver._table.judge(solver._judge_vocab)
        self._notes: dict[str, Any] = {}  # stored with the game, for whoever runs it
        self._roll = random.Random(self.seed).random
        self._tied: list[int] = []
        self._tie_lengths: dict[int, int] = {}
        self._round_winners: list[int | None] = []

        pool: list[str] = []
        self._face_down: list[str] = []
        for face in self._mixed_beans():
            (pool if self._roll() < 0.5 else self._face_down).append(face)
        if 2 * sum(self.teams) <= bean_set.blanks:
            blanks = tuple(2 * size for size in self.teams)
        else:
            blanks = (bean_set.blanks // sides,) * sides
        shown = _read_names(names, sides)
        self.position = Position(shown, tuple(pool), (), blanks, len(self._face_down))

    def _mixed_beans(self) -> list[str]:
        """Every lettered bean, on some face. Of Python's methods, only random() never changes."""
        kinds, roll = self.solver._table.bean_set.kinds, self._roll
        faces = [k.faces[int(roll() * len(k.faces))] for k in kinds for _ in range(k.in_bag)]
        return sorted(faces, key=lambda _: roll())

    def call(
        self, side: int, word: str | LaidWord | Play, *, source: str | LaidWord | None = None
    ) -> Verdict:
        """A side calls a word. The referee finds how, unless its beans or source are given."""
        self._require(side, "playing")
        if isinstance(word, Play):
            return self._play(side, word.laid, word.action, word.source)
        old = None if source is None else to_laid_word(source, self.solver._table.bean_set)
        on_table = [word.laid for word in self.position.words]
        if source and old and old not in on_table and not is_spelled(source, old):
            # A plain word names the laid word that reads so, whatever its beans.
            old = next((laid for laid in on_table if laid.word == old.word), old)
        return self._play(side, word, None, old)

    def _play(
        self,
        side: int,
        word: str | LaidWord,
        action: str | None,
        source: LaidWord | None,
        owner: int | None = None,
    ) -> Verdict:
        position, asked = self.position, self._read(word)
        pool = Pool._unchecked(position.pool, position.blanks[side])
        options: list[tuple[str, TableWord | None]] = []
        if source is None and action in (None, "make"):
            options.append(("make", None))
        for how in ("take", "extend"):
            if action in (None, how):
                targets = position._targets(side, how, asked.word, source)
                options += [(how, old) for old in targets if owner in (None, old.owner)]
        if not options:
            raise IllegalMove(f"There is no word {source} on the table to play on.", "no_such_word")
        judged = []
        for how, old in options:
            laid, past = (old.laid, old.past) if old else (None, ())
            call = asked._replace(action=how, pool=pool, source=laid, past=past)
            judged.append((self._judge.judge(call), old))
        legal = [(verdict, old) for verdict, old in judged if verdict]
        if not legal:
            verdict = min((verdict for verdict, _ in judged), key=_remoteness)
            raise IllegalMove(verdict.reason or "", verdict.reason_code or "")
        verdict, old = max(legal, key=lambda pair: _worth(pair[0], bool(position.face_down)))
        self._lay(side, verdict, old)
        return verdict

    def _read(self, word: str | LaidWord) -> Call:
        if isinstance(word, LaidWord):
            return Call(word.word, spelled=word)
        laid = LaidWord(*read_beans(word, self.solver._table.bean_set))
        return Call(laid.word, spelled=laid if is_spelled(word, laid) else None)

    def _lay(self, side: int, verdict: Verdict, old: TableWord | None) -> None:
        assert verdict.laid is not None and verdict.action is not None
        position = self.position = self.position._after(side, verdict.laid, verdict.added, old)
        owner = old.owner if old else None
        self.events.append(Event(side, verdict.action, verdict.laid, verdict.source, owner))
        self.agreed = frozenset()  # What they agreed to was a table that has now changed.
        if not position.face_down:
            self._end("jabuka")

    def agree(self, side: int) -> tuple[str, ...]:
        """A side agrees to a flip, or after the last, that no play is left. Gives any flip."""
        self._require(side, "playing")
        self.events.append(Event(side, "agree"))
        self.agreed |= {side}
        if len(self.agreed) < len(self.teams) and len(self._face_down) != 1:
            return ()
        self.agreed = frozenset()
        if not self._face_down:
            self._end("no_play")
            return ()
        turned = tuple(self._face_down[: 2 * len(self.teams)])
        del self._face_down[: len(turned)]
        pool = self.position.pool + turned
        self.position = self.position._replace(pool=pool, face_down=len(self._face_down))
        return turned

    def _end(self, ending: str) -> None:
        self.ending, scores = ending, self.position.scores
        self._settle([side for side, score in enumerate(scores) if score == max(scores)])

    def _settle(self, leaders: list[int]) -> None:
        if len(leaders) == 1 or len(self._round_winners) == _MOST_ROUNDS:
            self.phase, self.winners = "over", tuple(leaders)
            return
        self.phase, self._tied, self._tie_lengths = "tie_break", leaders, {}
        beans = self._mixed_beans()
        each = min(TIE_BEANS, len(beans) // len(leaders))
        self.tie_beans = {s: tuple(beans[i * each : (i + 1) * each]) for i, s in enumerate(leaders)}

    def tie_word(self, side: int, word: str | LaidWord | None) -> None:
        """A tied side gives its longest word from its `tie_beans`, or None."""
        self._require(side, "tie_break")
        if side not in self.tie_beans:
            raise IllegalMove("That side owes no word in this round.")
        laid = None
        if word is not None:
            call = self._read(word)._replace(action="make", pool=Pool(self.tie_beans[side]))
            if not (verdict := self._judge.judge(call)):
                raise IllegalMove(verdict.reason or "", verdict.reason_code or "")
            laid = verdict.laid
        self.events.append(Event(side, "tie_word", laid))
        self._tie_lengths[side] = len(laid.word) if laid else 0
        del self.tie_beans[side]
        if not self.tie_beans:
            self._end_round()

    def _end_round(self) -> None:
        lengths, rounds = self._tie_lengths, self._round_winners
        longest = [side for side in self._tied if lengths[side] == max(lengths.values())]
        rounds.append(longest[0] if len(longest) == 1 else None)
        won = Counter(rounds)
        if len(rounds) == 1:
            self._settle(longest)
        elif len(rounds) == 2:
            self._settle(self._tied)  # It is the best of three, so the third may still level it.
        else:
            most = max(won[side] for side in self._tied)
            self._settle([side for side in self._tied if won[side] == most])

    def _require(self, side: int, phase: str) -> None:
        if type(side) is not int or side not in range(len(self.teams)):
            raise OptionError(f"the sides are 0 to {len(self.teams) - 1}, not {quoted(side)}.")
        if self.phase != phase:
            now = {"playing": "still being played", "tie_break": "in its tie-break", "over": "over"}
            raise IllegalMove(f"The game is {now[self.phase]}.")

    def _apply(self, event: Event) -> None:
        if event.action == "agree":
            self.agree(event.side)
        elif event.action == "tie_word":
            self.tie_word(event.side, event.laid)
        else:
            self._require(event.side, "playing")
            self._play(event.side, event.laid or "", event.action, event.source, event.owner)

    def _restarted(self) -> "Game":
        """This game at its spill, for a replay. A word that counted then still counts."""
        game = Game(self.solver, teams=self.teams, names=self.position.names, seed=self.seed)
        table = self.solver._table
        game._judge = Judge(table.bean_set, table.rules, lambda _: None)
        return game


def _worth(verdict: Verdict, blanks_matter: bool) -> tuple[int, int]:
    """A blank is kept for later unless spending it gains more than one bean."""
    spent = verdict.added.count(BLANK)
    gain = swing(verdict.action or "", len(verdict.laid or ()), len(verdict.source or ()))
    return gain - spent * blanks_matter, -spent


def _remoteness(verdict: Verdict) -> tuple[bool, int]:
    """The play that a player meant is on the longest word that it could use whole."""
    return verdict.reason_code == "bean_left_over", -len(verdict.source or ())


def _read_teams(players: int | None, teams: Sequence[int] | None) -> tuple[int, ...]:
    if teams is None:
        teams = [1] * min(whole_number("players", 2 if players is None else players), 99)
    elif not isinstance(teams, list | tuple):
        raise OptionError(f"teams lists each team's players, as in [2, 2], not {quoted(teams)}.")
    sizes = tuple(whole_number("a team's size", size, 1) for size in teams)
    if len(sizes) < 2 or sum(sizes) > MOST_PLAYERS or players not in (None, sum(sizes)):
        raise OptionError("a game has 2 to 8 players in all, on two or more sides.")
    return sizes


def _read_names(names: Sequence[str] | None, sides: int) -> tuple[str, ...]:
    if names is None:
        return tuple(f"side {side + 1}" for side in range(sides))
    sound = all(isinstance(n, str) and n.isprintable() and 0 < len(n) <= 30 for n in names)
    if not sound or len(names) != sides:
        raise OptionError(f"give {sides} names, each of 1 to 30 printable characters.")
    return tuple(names)
