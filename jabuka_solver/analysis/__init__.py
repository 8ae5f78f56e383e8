"""Questions about a whole word list: which words can be stolen, and the word graph."""
