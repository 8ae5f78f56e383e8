"""The numba search. Importing any of its modules loads numba, so a single hint never does."""
