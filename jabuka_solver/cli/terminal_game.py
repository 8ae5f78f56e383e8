"""One person's game against robots, in the terminal. The match decides who moves when."""

import contextlib
import copy
import os
import shlex
import sys
import time
from collections.abc import Iterable

from ..advice.advisor import Question, advise
from ..errors import JabukaError, OptionError, counted, printable, quoted
from ..game import save
from ..game.match import YOU, Match, News, Played, mark_helped
from ..review.history import history_of
from ..review.reviewing import ReviewOptions
from ..solver import engine_of
from .prompt import Prompt, open_prompt
from .saved_games import SaveFile
from .terminal_review import keep_misses, reviewed
from .text.game import (
    ending_lines,
    hint_lines,
    news_lines,
    table_lines,
    tie_break_lines,
    undo_lines,
    word_or_command,
)
from .text.review import review_lines, step_line
from .text.terminal import note, paint, show, wrap

_HELP = (
    'Type a word to make, take or extend. To choose, spell its beans, as in po[nd]s, or add "from '
    'WORD". Enter alone agrees to a flip. ? gives hints, {undo}/position FILE saves the table for '
    "solve, /help shows this, and /quit leaves."
)
_UNDO_HELP = "/undo goes back a move, "
_UNDO = ("/undo", "/u")
_QUIT = ("/quit", "/q", "/exit")
_BARE_COMMANDS = {word: f"/{word}" for word in ("hint", "help", "undo", "quit", "exit")}
_BARE_COMMANDS["hints"] = "/hint"


def _word_and_source(line: str) -> tuple[str, str | None]:
    word, _, source = line.lower().removesuffix("!").partition(" from ")
    return word, source or None


def _show_now(lines: Iterable[str]) -> None:
    """A robot may think next, and the player should have something to look at meanwhile."""
    show(lines)
    sys.stdout.flush()


class TerminalGame:
    """`hints` is the question behind each `?`, and `review` is for the review at the end.

    With `cards`, the review's misses go into the `progress` file, or else the usual one.
    """

    def __init__(
        self,
        match: Match,
        file: SaveFile,
        hints: Question,
        review: ReviewOptions,
        cards: bool = True,
        progress: str | None = None,
    ) -> None:
        self._match, self._file, self._hints, self._review = match, file, hints, review
        self._cards, self._progress = cards, progress
        self._game, self._engine = match.game, engine_of(match.game.solver)
        self._help = _HELP.format(undo="" if match.race else _UNDO_HELP)

    def run(self, prompt: Prompt | None = None) -> None:
        """Give the `prompt` if one is open, since two would share out the typed lines."""
        show(wrap(f"Seed {self._game.seed}. {self._help}"))
        if self._engine.bean_set.estimated:
            print(paint("The bag is filled by the estimated bean counts.", "dim"))
        self._file.begin(self._game)
        try:
            with contextlib.nullcontext(prompt) if prompt else open_prompt() as asking:
                self._tell(self._match.robots_tie_words())  # It may be resumed in its tie-break.
                while self._game.phase != "over":
                    self._tell(self._your_move(asking))
            _show_now(ending_lines(self._game))
            self._show_review()
        except EOFError:
            self._say_how_to_resume()
        except KeyboardInterrupt:
            self._say_how_to_resume()
            raise

    def _show_review(self) -> None:
        _show_now([paint("Reviewing your moves. Ctrl-C skips that.", "dim")])
        history = history_of(self._engine, self._game)
        try:
            review = reviewed(self._engine, history, YOU, self._review)
        except JabukaError as error:
            note(f"there is no review, since {error}")
            self._say_how_to_resume()
            return
        show(["", *review_lines(review, self._engine.bean_set)])
        if self._cards:
            keep_misses(self._engine, review, self._progress)
        if self._file.up_to_date:
            print(step_line(self._file.path, self._review))

    def _tell(self, every: Iterable[News]) -> None:
        for news in every:
            self._file.write(self._game)
            _show_now(news_lines(news, self._game.position.names, len(self._game.events)))

    def _your_move(self, prompt: Prompt) -> Iterable[News]:
        """Ask until a line is a move or an undo, or a robot's time is up."""
        game, deadline = self._game, None
        if game.phase == "tie_break":
            show(tie_break_lines(game.tie_beans[YOU], self._engine.bean_set))
        else:
            _show_now(table_lines(game.position, self._engine.bean_set))
            if self._match.race and (call := self._match.quickest_call()):
                deadline = time.monotonic() + call.seconds
        while line := prompt.ask(deadline):
            try:
                if line.lower() in _BARE_COMMANDS:
                    line = self._as_command(line.lower())
                if line.lower() in _QUIT:
                    raise EOFError
                if line.lower() in _UNDO:
                    self._undo()
                    return ()
                if line.startswith("/") or line.partition(" ")[0] == "?":
                    self._command(line)
                elif not self._asks_about_blanks(line):
                    return self._match.move(YOU, *_word_and_source(line))
            except JabukaError as error:
                show(wrap(" ".join(str(error).split()), f"{paint('No:', 'bold', 'red')} "))
        return self._match.move(YOU, None)

    def _as_command(self, word: str) -> str:
        """A command without its slash is a word too. Where that is legal, nothing is risked."""
        command = _BARE_COMMANDS[word]
        if self._tried(word) is None:
            return command
        if command in (*_QUIT, *_UNDO):
            raise OptionError(f"{word} is a legal play too. {word_or_command(word)}")
        print(paint(f'To play the word "{word}", type "{word}!".', "dim"))
        return command

    def _asks_about_blanks(self, line: str) -> bool:
        """A slip of the finger must not cost a blank. Piped moves were written with care."""
        if line.endswith("!") or not (sys.stdin and sys.stdin.isatty()):
            return False
        tried = self._tried(line)
        if not isinstance(tried, Played) or not tried.play.blanks or "(" in line or "_" in line:
            return False
        laid, blanks = tried.play.laid, counted(tried.play.blanks, "blank")
        show(wrap(f'That is {laid}, which spends {blanks}. To play it, type "{line}!".'))
        return True

    def _tried(self, line: str) -> News | None:
        """What a line would do, if it is legal."""
        trial = Match(copy.copy(self._game), robots={})
        try:
            return next(trial.move(YOU, *_word_and_source(line)))
        except JabukaError:
            return None

    def _undo(self) -> None:
        undone = self._match.undo(YOU)
        self._file.write(self._game)
        show(undo_lines(undone, self._game.position.names))

    def _command(self, line: str) -> None:
        command, _, rest = line.partition(" ")
        if command.lower() in ("?", "/hint"):
            if self._game.phase == "tie_break":
                raise OptionError("a tie-break has no hints. Type your longest word.")
            position = self._game.position
            advice = advise(self._engine, position, YOU, self._hints._replace(with_take=True))
            mark_helped(self._game)  # It is saved with the next move.
            show(hint_lines(advice, position))
        elif command.lower() == "/position":
            self._save_position(rest.strip())
        else:
            show(wrap(self._help))

    def _save_position(self, path: str) -> None:
        if not path:
            raise OptionError("name a new file, as in /position table.json")
        if os.path.exists(os.path.expanduser(path)):
            raise OptionError(f"{quoted(path)} exists already. Name a new file.")
        save(self._game, path, position_only=True)
        print(f"Saved. Try: solve --position {shlex.quote(printable(path))}")

    def _say_how_to_resume(self) -> None:
        if self._file.up_to_date:
            path = shlex.quote(printable(self._file.path))
            how = (
                "review it: jabuka review" if self._game.winners else "go on: jabuka play --resume"
            )
            print(f"\nSaved. To {how} {path}", flush=True)
        else:
            print("\nThe game could not be saved.", flush=True)
