"""The words of a list, how it was read, and what was skipped."""

from typing import Any

from ...errors import WordListError, printable

GUESSED = "by a guess, "


class ListReport:
    def __init__(self) -> None:
        self.words: set[str] = set()
        self.forbidden: set[str] = set()  # entries that the list itself rules out
        self.packing: list[str] = []  # each layer of archive, from the outside in
        self.encoding = ""
        self.shape = ""  # such as "one word a line"
        self.warnings: list[str] = []
        self.skipped: dict[str, dict[str, Any]] = {}  # by reason, a count and some examples

    def skip(self, reason: str, entry: str) -> None:
        tally = self.skipped.setdefault(reason, {"count": 0, "examples": []})
        tally["count"] += 1
        if len(tally["examples"]) < 3:
            tally["examples"].append(printable(entry[:30]))

    def count_skipped(self) -> int:
        return sum(tally["count"] for tally in self.skipped.values())

    def to_dict(self) -> dict[str, Any]:
        """The report as it stands in `jabuka words --json`."""
        how = [step for step in (*self.packing, self.encoding, self.shape) if step]
        return {"how": how, "skipped": self.skipped, "warnings": self.warnings}

    def no_usable_word(self, where: str) -> WordListError:
        skipped = "; ".join(
            f'{tally["count"]:,} {reason}, such as "{tally["examples"][0]}"'
            for reason, tally in self.skipped.items()
        )
        cause = f"Skipped: {skipped}." if skipped else "It is empty."
        return WordListError(
            f"{where} has no usable word. {cause}\n"
            "Give a list of words with three or more letters, a to z."
        )
