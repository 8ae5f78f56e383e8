"""Reasons as codes with facts, and their words for the terminal and the library.

The page words them for a child, in answers/views/wording.py.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from .errors import JabukaError, counted

E = TypeVar("E", bound=JabukaError)


class Reason(NamedTuple):
    code: str
    facts: tuple[tuple[str, Any], ...]


def because(code: str, **facts: object) -> Reason:
    return Reason(code, tuple(facts.items()))


def show_fact(value: Any, noun: str) -> str:
    """In a sentence, `{more:bean}` counts, as in "2 beans". A tuple holds beans, as their faces."""
    if isinstance(value, tuple):
        return f"The bean{'s' if len(value) > 1 else ''} {', '.join(map('/'.join, value))}"
    return counted(value, noun) if noun else str(value)


class Wording:
    """An audience's sentence for each code, and its way to show a fact."""

    def __init__(
        self, sentences: Mapping[str, str], show: Callable[[Any, str], str] = show_fact
    ) -> None:
        self.sentences, self._show = sentences, show

    def __call__(self, reasons: Iterable[Reason]) -> str:
        return " ".join(map(self._sentence, reasons))

    def _sentence(self, reason: Reason) -> str:
        facts = dict(reason.facts)
        text = self.sentences[reason.code]
        return re.sub(r"{(\w+):?(\w*)}", lambda gap: self._show(facts[gap[1]], gap[2]), text)


_NOTATION = {
    "no_such_face": 'no bean of this set shows "{face}". See "jabuka beans".',
    "not_a_letter": "{text} has {mark}, which is on no bean. Beans show the letters a to z.",
    "foreign_sign": (
        "{text} has {mark} ({code_point}), which is on no bean. Beans show the letters a to z."
    ),
    "empty_brackets": "{text} has brackets with no letters.",
    "never_closed": "{text} has a {mark} that is never closed.",
    "never_opened": '{text} has a "]" that was never opened.',
    "not_two_letters": "{text} has brackets that do not hold two letters.",
    "stray_hyphen": "{text} has a stray hyphen. Hyphens go between beans.",
    "unreadable_blank": "{text} has a blank that cannot be read.",
    "typing_a_double": "Write a double bean as in sa[nd].",
    "typing_a_laid_blank": "A blank needs its letter, as in pon(d) or p-o-n-_d.",
    "typing_a_blank": "For a blank, type ? or _ alone, with no letter.",
}
_RULINGS = {
    "too_short": '"{word}" has fewer than {least} letters.',
    "unlisted": '"{word}" is not in the word list.',
    "banned": '"{word}" is not in the word list, since the table has banned it.',
    "offensive": '"{word}" is not in the word list without --offensive.',
    "too_rare": '"{word}" is not in the word list without --vocab {vocab}.',
    "same_word": 'The new word must be spelled differently from "{old}".',
    "past_spelling": 'That word has been "{word}" already in this game.',
    "plural": 'The house rules do not let "{old}" be taken by its plural.',
    "not_at_ends": "The house rules add beans only before or after {old}.",
    "no_such_word": "There is no word {old} on the table to play on.",
    "left_over": "{beans} of {old} would be left over.",
    "take_uses_all": "A take uses them all.",
    "never_split": "A double bean is never split.",
    "blank_left_over": "A blank of {old} would be left over.",
    "take_uses_it": "A take uses it.",
    "blank_replaces": "A blank would replace a bean of {old}.",
    "blanks_moved": "The blanks of {old} must keep their places and their letters.",
    "blank_changed": "A blank of {old} would lose its letter.",
    "rearranged": "The beans of {old} would change their order. An extension keeps it.",
    "double_split": "The double bean {double} of {old} would be split.",
    "double_replaces": "{beans} of {old} would give way to a double, and be left over.",
    "twisted": "{beans} of {old} would be twisted. You may not twist your own word.",
    "bean_missing": "{beans} is missing.",
    "beans_missing": "{beans} are missing.",
    "blank_is_single": "A blank is never a double.",
    "too_few_blanks": "Only {blanks:blank} can stand in.",
    "blank_missing": "That needs {needed} of your own blanks, and you hold {held}.",
}
_TIPS = {
    "threat": "They can take it as {take}.",
    "threat_with_blanks": "They can take it as {take}, with {blanks:blank}.",
    "threat_needs_blank": "They can take it as {take}, but never without a blank.",
    "take_back": "You take it back as {take}.",
    "gift": "That would be a gift.",
    "take_back_later": "A flip may let you take it back.",
    "worth_the_race": "It is still worth the race.",
    "saves": "It saves {old} from a take.",
    "safe_until_flip": "No take within their reach yet, but a flip may bring one.",
    "safe_for_now": "No take within their reach yet.",
    "hard_to_take": "Hard to take.",
    "very_hard_to_take": "Very hard to take.",
    "double_guards": "The double guards it.",
    "worth_less": "This is likely to end {less:bean} worse than {best}.",
    "can_wait": "Their {old} will be easy to take later too.",
    "about_as_good": "This is about as good as {best}.",
    "wins": "It wins the game by {margin:bean}.",
    "loses": "It loses the game by {margin:bean}.",
    "ties": "It ties, so a tie-break decides.",
}
_TWO_MOVES = {
    "word_wins": "The word {word} wins the game by {margin:bean}.",
    "word_loses": "The word {word} loses the game by {margin:bean}.",
    "word_ties": "The word {word} ends the game in a tie.",
    "waiting_ahead": "Waiting keeps you {margin:bean} ahead, unless they find a play.",
    "waiting_behind": "Waiting leaves you {margin:bean} behind.",
    "waiting_level": "Waiting leaves you level.",
    "waiting_in_general": "Waiting for a flip leaves them fewer good plays.",
    "word_in_general": "The word {word} leaves a table that suits you better.",
    "taken_at_once": "They can take {word} at once, as {take}.",
    "taken_for_more": "They can take {word} as {take}, which costs you more.",
    "keep_blank": "A blank is worth more if you keep it for a bigger play.",
    "word_saves": "The word {word} saves {old}, which they can take as {take}.",
    "gains": "The word {word} gains {more:bean}.",
    "gains_more": "The word {word} gains {more:bean} more.",
    "takes_and_gains": "The word {word} takes {old}, and gains {more:bean}.",
    "takes_and_gains_more": "The word {word} takes {old}, and gains {more:bean} more.",
    "takes_in_time": "The word {word} takes {old} before they can save it.",
    "blank_exposes": "The blank in {word} makes it easy to take after a flip.",
    "flip_exposes": "A flip may let them take {word}.",
    "safer_with_double": "Laid with the double {double}, {word} is harder to take.",
    "safer_in_singles": "Laid in single beans, {word} is harder to take.",
    "easy_to_take": "After a flip, {word} is easy to take, and {safer} is safer.",
    "easier_to_take": "After a flip, {word} is easier to take, and {safer} is safer.",
    "many_takes": "In all, {count} of their words lay open to take.",
    "hint_agreed": (
        "The quick hint chose your move too. It takes a longer look to see the better one."
    ),
}
_PUZZLES = {
    "played_in_game": "In the game, you played {word}.",
    "waited_in_game": "In the game, you waited.",
    "same_as_in_game": "You did the same in the game.",
    "choose_laying": "How will you lay {word}?",
    "seems_as_good": "At a quick look, that is about as good as our answer, {answer}.",
    "at_least_as_good": "That is at least as good as our answer, {answer}.",
    "waiting_wins_nothing": "Waiting wins no beans, and there is a good play here.",
    "another_wins": "Another play wins.",
    "another_is_better": "Another play does better, by {more:bean}.",
    "taken_straight_back": "They can take {word} straight back, as {take}.",
    "final_score": "The word {word} wins the game, {own} to {theirs}.",
    "not_taken_back": "No common word takes {word} back.",
    "beans_taken": "You win {won:bean}, and they lose {lost}.",
    "beans_won": "You win {won:bean}.",
    "trap_word": "The trap was {word}: they could take that as {take}.",
    "trap_laying": "The trap was to lay it another way: they could take that as {take}.",
}
in_words = Wording(_NOTATION | _RULINGS | _TIPS | _TWO_MOVES | _PUZZLES)


def explained(kind: type[E], *why: Reason) -> E:
    """An error that keeps its reasons, so that the page can give them in its own words."""
    error = kind(in_words(why))
    error.why = why
    return error
