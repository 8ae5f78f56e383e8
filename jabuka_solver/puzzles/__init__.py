"""Puzzles, and the cards that bring a miss back. All of it is internal."""
