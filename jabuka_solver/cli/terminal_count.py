"""Counting a bag at the prompt, one kind of bean at a time."""

import re

from .. import limits
from ..errors import BeanSetError, OptionError, counted, quoted
from ..rules.beans import BeanSet
from ..rules.owners_bag import IN_THE_BOX, as_counted, differences, twists_in, with_twists
from .prompt import Prompt
from .text.terminal import paint, show, wrap

_YES, _NO, _BACK, _QUIT = ("y", "yes"), ("n", "no"), ("b", "back"), ("quit", "exit")
_MOST_OF_A_KIND = 99


class _BackError(Exception):
    """The owner wants the question before this one."""


class _QuitError(Exception):
    """The owner leaves, and nothing is to be kept."""


def count_bag(usual: BeanSet, prompt: Prompt) -> BeanSet | None:
    """The bag that the owner counted and confirmed, or None if they left."""
    try:
        return _Count(usual, prompt).run()
    except _QuitError:
        return None
    except EOFError:
        print()
        raise OptionError(
            "the input ended before the count did, so nothing was kept. Answer each question, "
            "or give a file of counts with --use."
        ) from None


class _Count:
    def __init__(self, usual: BeanSet, prompt: Prompt) -> None:
        self._usual, self._prompt = usual, prompt
        self._twists = twists_in(usual)
        self._typed: dict[tuple[str, ...], int] = {}  # by faces, so they outlast a step back
        self._blanks = usual.blanks

    @property
    def _set(self) -> BeanSet:
        return with_twists(self._usual, self._twists)

    @property
    def _counts(self) -> list[int]:
        return [self._typed.get(kind.faces, kind.in_bag) for kind in self._set.kinds]

    def run(self) -> BeanSet:
        show(
            wrap(
                "Sort the beans into piles. A yellow bean has one pile, however it is turned. "
                "Enter keeps the answer in brackets, back goes back, and quit leaves."
            )
        )
        step = 0
        while True:
            kind = step - len(self._twists)
            try:
                if kind < 0:
                    self._ask_twist(step)
                elif kind < len(self._set.kinds):
                    self._ask_count(kind)
                elif kind == len(self._set.kinds):
                    question = f"{self._so_far(kind)}  How many blanks?"
                    self._blanks = self._number(question, self._blanks, limits.BLANKS)
                else:
                    return self._confirmed()
                step += 1
            except _BackError:
                step = max(0, step - 1)

    def _ask_twist(self, number: int) -> None:
        twist, has = list(self._twists.items())[number]
        question = f"The chart is unclear. {twist.question} [{'yes' if has else 'no'}]"
        while (answer := self._ask(question)) not in ("", *_YES, *_NO):
            print("Type yes or no.")
        self._twists[twist] = answer in _YES if answer else has

    def _ask_count(self, number: int) -> None:
        kind = self._set.kinds[number]
        question = f"{self._so_far(number)}  How many of {paint(kind, 'bold')}?"
        self._typed[kind.faces] = self._number(question, self._counts[number], _MOST_OF_A_KIND)

    def _so_far(self, kinds: int) -> str:
        return paint(f"{sum(self._counts[:kinds]):>3} of {IN_THE_BOX} so far.", "dim")

    def _number(self, question: str, usual: int, most: int) -> int:
        while answer := self._ask(f"{question} [{usual}]"):
            if re.fullmatch("[0-9]{1,3}", answer) and int(answer) <= most:
                return int(answer)
            print(f"Type a number from 0 to {most}, not {quoted(answer)}.")
        return usual

    def _confirmed(self) -> BeanSet:
        while True:
            try:
                bag = as_counted(self._set, self._counts, self._blanks)
            except BeanSetError as cause:
                print(f"That cannot be used: {cause}")
                self._correct(self._ask('Correct a bean, as in "z 2", or type quit.'))
                continue
            show(summary(bag, self._usual))
            whole = sum(bag.bag) == IN_THE_BOX
            question = 'Use this bag? Type yes or no, or correct a bean, as in "z 2".'
            answer = self._ask(f"{question} [yes]" if whole else question)
            if answer in _YES or (whole and not answer):
                return bag
            if answer in _NO:
                raise _QuitError
            self._correct(answer)

    def _correct(self, answer: str) -> None:
        typed = re.fullmatch(r"([a-z]+)[a-z/]*[ =:]*([0-9]{1,2})", answer)
        if typed and typed[1] in self._set.kind_of:
            self._typed[self._set.faces_of(typed[1])] = int(typed[2])
        elif typed and typed[1] in ("blank", "blanks") and int(typed[2]) <= limits.BLANKS:
            self._blanks = int(typed[2])
        elif answer:
            print(f"{quoted(answer)} is not a bean and its count.")

    def _ask(self, question: str) -> str:
        print(question)
        answer = (self._prompt.ask() or "").lstrip("\ufeff/").strip().lower()
        if answer in _BACK:
            raise _BackError
        if answer in _QUIT:
            raise _QuitError
        return answer


def summary(bag: BeanSet, before: BeanSet) -> list[str]:
    """Its size, and how it differs from the set that was in use."""
    total = sum(bag.bag)
    size = f"{counted(total, 'lettered bean')} and {counted(bag.blanks, 'blank')}."
    if off := total - IN_THE_BOX:
        size += f" That is {abs(off)} {'more' if off > 0 else 'fewer'} than a full box has."
    changes = ", ".join(differences(bag, before)) or "none"
    return [paint(size, "bold"), *wrap(f"{changes}.", "Changes: ")]
