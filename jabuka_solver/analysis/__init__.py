"""Questions beyond one hint: which words can be stolen, how risky a play is, the word graph."""
