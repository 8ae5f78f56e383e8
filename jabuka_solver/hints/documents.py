"""What every JSON answer begins with."""

from typing import Any

from .engine import Table

FORMAT = 1


def heading(table: Table, vocab: str) -> dict[str, Any]:
    """An answer is true only of one list and one bean set, so it names them."""
    words = table.vocabulary(vocab).identity()
    return {"format": FORMAT, "words": words, "set": table.bean_set.name}
