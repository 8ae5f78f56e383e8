"""Whole games on the word graph, in numba."""
