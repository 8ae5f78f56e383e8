"""One person's game against robots, in the terminal."""

import os
import queue
import shlex
import sys
import threading
import time
from collections.abc import Mapping

from ..errors import JabukaError, OptionError, printable
from ..game import Game, Robot, save
from ..game.review import missed_plays
from ..game.simulation import agree_all, give_tie_word, next_play
from ..hints.choice import choose
from ..hints.filters import Filters
from ..hints.results import Plays
from ..rules.judge import Verdict
from ..rules.notation import Pool
from .text.plays import column_for, how, play_lines, pool_lines
from .text.terminal import counted, note, paint, show, wrap

YOU = 0
_HELP = (
    'Type a word to make, take or extend. To choose, spell its beans, as in po[nd]s, or add "from '
    'WORD". Enter alone agrees to a flip. ? gives hints, /position FILE saves the table for solve, '
    "/help shows this, and /quit leaves."
)


class Sitting:
    def __init__(self, game: Game, robots: Mapping[int, Robot], race: bool, path: str) -> None:
        self._game, self._robots, self._race, self._path = game, robots, race, path
        self._saved = True
        self._stamp: tuple[int, int] | None = None
        self._lines: queue.Queue[str] = queue.Queue()

    def run(self) -> None:
        game = self._game
        show(wrap(f"Seed {game.seed}. {_HELP}"))
        if game.solver._table.bean_set.estimated:
            print(paint("The bag is filled by the estimated bean counts.", "dim"))
        self._save()
        threading.Thread(target=self._listen, daemon=True).start()
        try:
            while game.phase != "over":
                self._next_move() if game.phase == "playing" else self._tie_round()
            self._finish()
        except (EOFError, KeyboardInterrupt) as stop:
            resume = f"Saved. To go on: jabuka play --resume {shlex.quote(printable(self._path))}"
            print(f"\n{resume if self._saved else 'The game could not be saved.'}", flush=True)
            if isinstance(stop, KeyboardInterrupt):
                raise

    def _listen(self) -> None:
        """Read lines in a thread, so that a robot need not wait for one."""
        rest = b""
        try:
            while sys.stdin is not None and (data := os.read(sys.stdin.fileno(), 4096)):
                *lines, rest = (rest + data).split(b"\n")
                for line in lines:
                    self._lines.put(line.decode(errors="replace"))
            if rest:
                self._lines.put(rest.decode(errors="replace"))
        finally:
            self._lines.put("/quit")

    def _ask(self, deadline: float | None = None) -> str | None:
        """The next line, or None if the deadline comes first."""
        print("> ", end="", flush=True)
        try:
            wait = None if deadline is None else max(0, deadline - time.monotonic())
            line = self._lines.get(timeout=wait).strip()
        except queue.Empty:
            print()
            _forget_typing()
            return None
        if line.lower() in ("/quit", "/q", "/exit"):
            raise EOFError
        if not sys.stdin.isatty():
            print(printable(line))
        return line

    def _save(self) -> None:
        if self._stamp and _stamp(self._path) not in (self._stamp, None):
            self._path = f"{os.path.splitext(self._path)[0]}-{os.getpid()}.json"
            note(f"another game has written to the file. This one goes to {printable(self._path)}.")
        try:
            save(self._game, self._path)
            self._stamp = _stamp(self._path)
            self._saved = True
        except OptionError as error:
            if self._saved:
                note(f"{error} The game goes on unsaved.")
            self._saved = False

    def _next_move(self) -> None:
        game = self._game
        self._show_table()
        first = next_play(game, self._robots) if self._race else None
        deadline = time.monotonic() + first[0] if first else None
        while line := self._ask(deadline):
            try:
                if self._obey(line):
                    break
            except JabukaError as error:
                show(wrap(" ".join(str(error).split()), f"{paint('No:', 'bold', 'red')} "))
        if line and (self._race or game.phase != "playing"):
            return
        # Relaxed robots get one go for each of yours. If nobody plays, all agree.
        if first := first if self._race else next_play(game, self._robots):
            self._announce(first[1], game.call(first[1], first[2]))
        elif not line:
            turned = agree_all(game, [*self._robots, YOU])
            self._save()
            if turned:
                show(wrap(" ".join(turned), f"{paint('Flip:', 'bold', 'yellow')} "))

    def _obey(self, line: str) -> bool:
        """Act on a line, and tell whether it was a play."""
        game, (command, _, rest) = self._game, line.partition(" ")
        if command.lower() in ("?", "/hint"):
            self._show_hints()
        elif command.lower() == "/position":
            if not rest or os.path.exists(os.path.expanduser(rest.strip())):
                raise OptionError("name a new file, as in /position table.json")
            save(game, rest.strip(), position_only=True)
            print(f"Saved. Try: solve --position {shlex.quote(printable(rest.strip()))}")
        elif command.startswith("/"):
            show(wrap(_HELP))
        else:
            word, _, source = line.lower().partition(" from ")
            self._announce(YOU, game.call(YOU, word, source=source or None))
            return True
        return False

    def _announce(self, side: int, verdict: Verdict) -> None:
        self._save()
        source = f"{verdict.source} → " if verdict.source else ""
        who = paint(self._game.position.names[side], "bold")
        laid = paint(verdict.laid, "bold", "green" if side == YOU else "red")
        show(wrap(f"{verdict.action} {source}{laid} ({how(verdict)})", f"{who}: ", 4))

    def _show_table(self) -> None:
        position = self._game.position
        print()
        for side, name in enumerate(position.names):
            words = " ".join(str(word.laid) for word in position.words if word.owner == side)
            hand = f"{position.scores[side]} beans, {counted(position.blanks[side], 'blank')}"
            show(wrap(words, f"{paint(name, 'bold')} ({hand}): ", 4))
        show(pool_lines(Pool._unchecked(position.pool), self._game.solver._table.bean_set))
        last = "That was the final flip: the next play ends the game. Enter says that none is left."
        show(wrap(f"Face down: {position.face_down}" if position.face_down else last))

    def _show_hints(self) -> None:
        game, table = self._game, self._game.solver._table
        view = game.position._view(YOU)
        choice = choose(table, view, Filters(), makes=3)
        best = Plays(
            view.find(table, table.search(game.solver._hint_vocab), Filters()), table.lexicon
        )
        plays = list(dict.fromkeys([*choice.easy[:4], *choice.makes, *best[:1]]))
        for play in plays:
            wins = "wins " * game.position.wins(YOU, play)
            show(play_lines(play, column_for(plays), brief=True, label=wins))
        if not plays:
            print("No play. Press Enter.")

    def _tie_round(self) -> None:
        game, side = self._game, max(self._game.tie_beans)
        if side == YOU:
            print("\nTie-break: type your longest word, or Enter for none.")
            show(pool_lines(Pool(game.tie_beans[YOU]), game.solver._table.bean_set))
            try:
                game.tie_word(YOU, self._ask() or None)
            except JabukaError as error:
                show(wrap(" ".join(str(error).split()), "No: "))
                return
        else:
            give_tie_word(game, side, self._robots[side])
        self._save()
        print(f"Tie-break, {game.position.names[side]}: {game.events[-1].laid or 'no word'}")

    def _finish(self) -> None:
        game, names = self._game, self._game.position.names
        print(paint("\nJABUKA!" if game.ending == "jabuka" else "\nNo play is left.", "bold"))
        show(wrap(", ".join(f"{n} {s}" for n, s in zip(names, game.position.scores, strict=True))))
        winners = " and ".join(names[side] for side in game.winners)
        print(paint("You win!" if game.winners == (YOU,) else f"Winner: {winners}.", "bold"))
        if misses := missed_plays(game, YOU):
            print(paint("The best plays that you missed, among common words", "bold"))
        column = column_for([miss.play for miss in misses])
        for miss in misses:
            show(play_lines(miss.play, column, label=f"play {miss.move:<3}"))


def _stamp(path: str) -> tuple[int, int] | None:
    try:
        status = os.stat(os.path.expanduser(path))
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns


def _forget_typing() -> None:
    """A robot was quicker, and the new prompt is empty, so a half-typed word must not linger."""
    if sys.platform != "win32" and sys.stdin is not None and sys.stdin.isatty():
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)
