"""The rules: beans, notation, plays, the position and the judge. No index and no printing."""
