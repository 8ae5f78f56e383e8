"""Chances, for people."""


def percent(chance: float | None) -> str:
    """Rounding never makes a thing look certain or impossible."""
    if chance is None:
        return "-"
    if 0 < chance <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"
