"""The rounds of a tie-break: who is still level after each."""

from collections import Counter

# With a list or a set that can make no word, a tie-break would never end.
_MOST_ROUNDS = 100


class TieBreak:
    def __init__(self) -> None:
        self._letters: dict[int, int] = {}  # of each side's word in this round
        self._round_winners: list[int | None] = []

    @property
    def exhausted(self) -> bool:
        return len(self._round_winners) == _MOST_ROUNDS

    def record(self, side: int, letters: int) -> None:
        self._letters[side] = letters

    def end_round(self) -> list[int]:
        """The sides that lead, once each has given its word."""
        letters, self._letters = self._letters, {}
        sides = sorted(letters)
        longest = [side for side in sides if letters[side] == max(letters.values())]
        self._round_winners.append(longest[0] if len(longest) == 1 else None)
        if len(self._round_winners) == 1:
            return longest
        if len(self._round_winners) == 2:
            return sides  # It is the best of three, so the third may still level it.
        won = Counter(self._round_winners)
        most = max(won[side] for side in sides)
        return [side for side in sides if won[side] == most]
