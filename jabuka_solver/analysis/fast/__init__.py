"""Analysis in numba. Importing any of its modules loads numba."""
