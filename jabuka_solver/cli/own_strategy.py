"""A user's own strategy, whose faults a command reports as it does any bad input."""

import select
import sys
import traceback
from dataclasses import dataclass

from ..errors import OptionError, printable, quoted
from ..game.robots import Robot, Strategy, Style
from ..game.turn import Turn
from ..rules.play import Play


def watched(robot: Robot) -> Robot:
    """A built-in robot is left as it is."""
    if isinstance(robot.strategy, Style | _Watched):
        return robot
    return robot._replace(strategy=_Watched(robot.name, robot.strategy))


@dataclass(frozen=True)
class _Watched:
    name: str
    strategy: Strategy

    def __call__(self, turn: Turn) -> Play | None:
        try:
            return self.strategy(turn)
        except (Exception, SystemExit) as error:  # It is the user's code, which may raise anything.
            if isinstance(error, MemoryError) or _is_closed_output(error):
                raise  # The command has its own answer to these.
            fault = printable(f"{type(error).__name__}: {error}".rstrip(":. ")[:300])
            raise OptionError(
                f"the robot {quoted(self.name)} raised {fault}{_place(error)}. Mend its strategy."
            ) from None


def _is_closed_output(error: BaseException) -> bool:
    """Whether a strategy printed after our reader had left. A pipe of its own is its own fault."""
    if not isinstance(error, BrokenPipeError) or sys.platform == "win32":
        return False
    output = select.poll()
    output.register(1, select.POLLERR)
    return bool(output.poll(0))


def _place(error: BaseException) -> str:
    """The last line that ran in the strategy's own file."""
    _, *frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    return f", at line {own[-1].lineno} of {quoted(own[-1].filename, 300)}" if own else ""
