"""The commands. dispatch.py runs one from commands/, and text/ has what they show to people."""

from .dispatch import main, solve, solve_as_process

__all__ = ["main", "solve", "solve_as_process"]
