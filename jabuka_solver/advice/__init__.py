"""Which play wins against people: its value, its play-outs, and the players in those."""
