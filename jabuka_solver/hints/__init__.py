"""From a position to ordered plays: the engine, its results, risk, and the choice of hints."""
