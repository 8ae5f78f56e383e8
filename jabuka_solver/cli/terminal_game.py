"""One person's game against robots, in the terminal. The match decides who moves when."""

import os
import shlex
import time
from collections.abc import Iterable

from ..advice.advisor import Question, advise
from ..errors import JabukaError, OptionError, printable
from ..game import save
from ..game.match import YOU, Match, News
from ..solver import engine_of
from .prompt import Prompt
from .saved_games import SaveFile
from .text.game import ending_lines, hint_lines, news_lines, table_lines, tie_break_lines
from .text.terminal import paint, show, wrap

_HELP = (
    'Type a word to make, take or extend. To choose, spell its beans, as in po[nd]s, or add "from '
    'WORD". Enter alone agrees to a flip. ? gives hints, /position FILE saves the table for solve, '
    "/help shows this, and /quit leaves."
)


class TerminalGame:
    def __init__(self, match: Match, path: str, question: Question) -> None:
        self._match, self._game, self._question = match, match.game, question
        self._engine = engine_of(match.game.solver)
        self._file, self._prompt = SaveFile(path), Prompt()

    def run(self) -> None:
        game = self._game
        show(wrap(f"Seed {game.seed}. {_HELP}"))
        if self._engine.bean_set.estimated:
            print(paint("The bag is filled by the estimated bean counts.", "dim"))
        self._file.write(game)
        try:
            self._tell(self._match.robots_tie_words())  # A game may be resumed in its tie-break.
            while game.phase != "over":
                self._tell(self._your_move())
            show(ending_lines(game))
        except EOFError:
            self._say_how_to_resume()
        except KeyboardInterrupt:
            self._say_how_to_resume()
            raise

    def _tell(self, every: Iterable[News]) -> None:
        for news in every:
            self._file.write(self._game)
            show(news_lines(news, self._game.position.names))

    def _your_move(self) -> Iterable[News]:
        """Ask until a line is a move, or a robot's time is up."""
        game, deadline = self._game, None
        if game.phase == "tie_break":
            show(tie_break_lines(game.tie_beans[YOU], self._engine.bean_set))
        else:
            show(table_lines(game.position, self._engine.bean_set))
            if self._match.race and (call := self._match.quickest_call()):
                deadline = time.monotonic() + call.seconds
        while line := self._prompt.ask(deadline):
            try:
                if line.startswith("/") or line.partition(" ")[0] == "?":
                    self._command(line)
                else:
                    word, _, source = line.lower().partition(" from ")
                    return self._match.move(YOU, word, source or None)
            except JabukaError as error:
                show(wrap(" ".join(str(error).split()), f"{paint('No:', 'bold', 'red')} "))
        return self._match.move(YOU, None)

    def _command(self, line: str) -> None:
        command, _, rest = line.partition(" ")
        if command.lower() in ("?", "/hint"):
            if self._game.phase == "tie_break":
                raise OptionError("a tie-break has no hints. Type your longest word.")
            position = self._game.position
            show(hint_lines(advise(self._engine, position, YOU, self._question), position))
        elif command.lower() == "/position":
            self._save_position(rest.strip())
        else:
            show(wrap(_HELP))

    def _save_position(self, path: str) -> None:
        if not path or os.path.exists(os.path.expanduser(path)):
            raise OptionError("name a new file, as in /position table.json")
        save(self._game, path, position_only=True)
        print(f"Saved. Try: solve --position {shlex.quote(printable(path))}")

    def _say_how_to_resume(self) -> None:
        if self._file.up_to_date:
            path = shlex.quote(printable(self._file.path))
            print(f"\nSaved. To go on: jabuka play --resume {path}", flush=True)
        else:
            print("\nThe game could not be saved.", flush=True)
