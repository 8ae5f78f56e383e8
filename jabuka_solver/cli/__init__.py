"""The commands. dispatch.py runs one from commands/, and text/ has what they show to people."""

from .dispatch import main, solve

__all__ = ["main", "solve"]
