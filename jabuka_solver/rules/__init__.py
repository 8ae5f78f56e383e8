"""The rules of the game: beans, notation, plays and the judge. No index and no printing."""
