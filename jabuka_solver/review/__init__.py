"""The review of a game: what each move of a side cost it. All of it is internal."""
