"""The numba search. Importing any of its modules loads numba, so a single hint never does."""

from . import forks  # noqa: F401  # First, so that a fork waits for the import of numba too.
