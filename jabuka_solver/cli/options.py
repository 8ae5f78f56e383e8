"""The options that mean the same in every command."""

import argparse
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from ..errors import OptionError, one_of, quoted
from ..index.searches import SEARCHES
from ..lexicon.lexicon import VOCABS
from ..lexicon.patterns import check_text, read_lengths
from ..lexicon.sources import (
    ACCENTS,
    CAPITALS,
    COLUMN_KEYWORDS,
    HowToRead,
    column_keyword,
    limit_standard_input,
    open_source,
    overruled,
)
from ..rules.house import SWITCHES, HouseRules
from ..solver import Solver
from .settings import settings_for, usual_for

if TYPE_CHECKING:
    from ..lexicon.readers.report import ListReport

# The keywords of `Solver` that options set. `--set` is the one that differs in name.
KEYWORDS = (
    *("words", "vocab", "allow", "deny", "offensive", "bean_set"),
    *HowToRead._fields,
    *HouseRules._fields,
)

bad_value = argparse.ArgumentTypeError  # what an option's type raises


def number(least: int, cure: str = "") -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isascii() and text.isdigit() and len(text) < 19 and int(text) >= least):
            raise bad_value(f"give a whole number, {least} or more, not {quoted(text)}{cure}")
        return int(text)

    return read


def add_bean_set(parser: Any) -> None:
    parser.add_argument(
        "--set",
        dest="bean_set",
        metavar="SET",
        help="standard, printed, or a TOML file (default: your counted bag, or else standard)",
    )
    parser.add_argument("--settings", metavar="FILE", help="the table's usual choices")
    parser.add_argument(
        "--no-settings",
        action="store_true",
        help="ignore every settings file, and your counted bag",
    )


def add_solver_options(parser: argparse.ArgumentParser, vocab: str, rules: bool = True) -> None:
    """The word list, the bean set and, where they matter, the house rules."""
    group = parser.add_argument_group("words and beans")
    for option, job in (
        ("--words", "your own list in place of the bundled one; - is standard input"),
        ("--allow", "more words that count"),
        ("--deny", "words that do not count"),
    ):
        group.add_argument(option, metavar="FILE", help=job)
    group.add_argument(
        "--vocab", choices=VOCABS, help=f"how much of the bundled list to use (default: {vocab})"
    )
    add_switch(group, "offensive", "let in the bundled words that are flagged as offensive")
    add_bean_set(group)
    group.add_argument(
        "--engine", choices=SEARCHES, help="which search runs; the answers agree (default: auto)"
    )
    group = parser.add_argument_group("how your lists are read, if not as it is guessed")
    for option, job in (
        ("--column", "the column of --words: a number from 1, a name in its header, or all"),
        ("--allow-column", "the same for --allow"),
        ("--deny-column", "the same for --deny"),
    ):
        group.add_argument(option, metavar="COLUMN", help=job)
    group.add_argument(
        "--capitals", choices=CAPITALS, help="what entries with a capital are, in --words"
    )
    job = "lay an a with two dots as a (plain, the default) or as ae, or skip words with accents"
    group.add_argument("--accents", choices=ACCENTS, help=job)
    if rules:
        group = parser.add_argument_group("house rules")
        group.add_argument("--min-length", type=number(3), metavar="N", help="the shortest word")
        for name, job in SWITCHES.items():
            add_switch(group, name, job)


def add_own_list(parser: argparse.ArgumentParser, name: str, job: str) -> None:
    """A list that one command takes, such as --focus. `read_own_list` reads it."""
    parser.add_argument(f"--{name}", metavar="FILE", help=job)
    job = f"the column of --{name}; without --words, --column does too"
    parser.add_argument(option_for(column_keyword(name)), metavar="COLUMN", help=job)
    parser.set_defaults(own_list=name)


def own_list_path(args: argparse.Namespace) -> str | None:
    """The file that was given as the command's own list, if it takes one."""
    name = getattr(args, "own_list", None)
    return getattr(args, name) if name else None


def read_own_list(
    args: argparse.Namespace, name: str, as_laid: Callable[[str], str | None] | None = None
) -> "ListReport":
    """It has at least one word. `as_laid` lets laid words in too."""
    from ..lexicon.readers.reading import read_words

    column = args.column if _column_is_own(args) else getattr(args, column_keyword(name))
    source = open_source(getattr(args, name), f"the --{name} list")._replace(role=name)
    report = read_words(source.read_as(column, args.capitals, accents_for(args)), as_laid)
    if not report.words:
        raise report.no_usable_word()
    return report


def accents_for(args: argparse.Namespace) -> str | None:
    """The table's choice. A solver has it only if it has a list of the user's too."""
    accents: str | None = args.accents or settings_for(args).get("accents")
    return accents


def _column_is_own(args: argparse.Namespace) -> bool:
    """--column means the one list that was typed."""
    return args.words is None and getattr(args, column_keyword(args.own_list)) is None


def add_switch(parser: Any, name: str, job: str) -> None:
    """An option that a settings file may turn on, so it has an opposite."""
    option, opposite = option_for(name), option_for(name, False)
    either = parser.add_mutually_exclusive_group()
    either.add_argument(option, dest=name, action="store_true", default=None, help=job)
    either.add_argument(
        opposite, dest=name, action="store_false", default=None, help=argparse.SUPPRESS
    )


def add_pool(parser: Any) -> None:
    add_many(parser, "--beans", "BEAN", 'the face-up beans, such as "a o nd r m"; _ is your blank')
    parser.add_argument(
        "--blanks", type=number(0), metavar="N", help="blanks that you hold as well"
    )


def add_many(parser: Any, option: str, metavar: str, job: str) -> None:
    parser.add_argument(option, nargs="+", action="extend", metavar=metavar, help=job)


def add_pattern(parser: Any) -> None:
    """Pass both to `read_pattern`."""
    job = "only words of so many letters"
    parser.add_argument("--length", type=_type(read_lengths), metavar="N[-M]", help=job)
    job = 'only words such as "qu*" or "?a??"'
    parser.add_argument("--pattern", type=_type(check_text), help=job)


def _type(read: Callable[[str], object]) -> Callable[[str], object]:
    """A reader of the library's, with its errors as argparse words them."""

    def checked(text: str) -> object:
        try:
            return read(text)
        except OptionError as cause:
            raise bad_value(str(cause).removesuffix(".")) from None

    return checked


def add_thief_vocab(parser: Any, default: str) -> None:
    job = f"the words that an opponent knows (default: {default})"
    parser.add_argument("--thief-vocab", choices=VOCABS, help=job)


def add_most_added(parser: Any, job: str, default: int | None = None) -> None:
    parser.add_argument("--add", type=number(0), default=default, metavar="N", help=job)


def add_cores(parser: Any) -> None:
    parser.add_argument("--cores", type=number(1), metavar="N", help="cores to use (default: all)")


def add_output(parser: argparse.ArgumentParser, csv: bool = True, limit: bool = True) -> Any:
    group = parser.add_argument_group("output")
    form = group.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print JSON")
    if csv:
        form.add_argument("--csv", action="store_true", help="print CSV")
    if limit:
        amount = group.add_mutually_exclusive_group()
        amount.add_argument("--limit", type=number(0), metavar="N", help="show only the first N")
        amount.add_argument("--all", action="store_true", help="show every result")
    return form


def read_side(typed: str | None, names: Sequence[str]) -> int:
    """A name, or a number from 1. By default it is the first side."""
    sides = {_as_typed(name): side for side, name in enumerate(names)}
    sides |= {str(side + 1): side for side in range(len(names))}
    return sides[one_of("--side", "1" if typed is None else _as_typed(typed), sides)]


def _as_typed(name: str) -> str:
    """A phone may have put a non-breaking space in it."""
    return " ".join(name.lower().split())


def refuse(args: argparse.Namespace, names: Iterable[str], reason: str) -> None:
    """Refuse any of these options that is given, since it would have no effect."""
    for name in names:
        if (value := getattr(args, name)) is not None and value is not False:
            raise OptionError(f"{option_for(name)} {reason}")


def option_for(name: str, value: object = True) -> str:
    if name == "bean_set":
        return "--set"
    option = name.replace("_", "-")
    if value is False:
        option = option.removeprefix("no-") if option.startswith("no-") else f"no-{option}"
    return f"--{option}"


def chosen(args: argparse.Namespace) -> dict[str, Any]:
    """The keywords of `Solver` that the command line gives, or a settings file that it names."""
    return (settings_for(args) if args.settings else {}) | _typed(args)


def _typed(args: argparse.Namespace) -> dict[str, Any]:
    return {key: value for key in KEYWORDS if (value := getattr(args, key, None)) is not None}


def make_solver(args: argparse.Namespace) -> Solver:
    """The solver that the options describe."""
    given, usual = _typed(args), usual_for(args)
    if (own_list := own_list_path(args)) is not None:
        limit_standard_input(own_list, args.words, args.allow, args.deny)
        if _column_is_own(args):
            given.pop("column", None)
    elif name := getattr(args, "own_list", None):
        refuse(args, [column_keyword(name)], f"goes with --{name}. Give that too, or drop it.")
    keywords = overruled(usual, given)
    if own_list is not None:  # These then have an effect, even if the solver has no use for them.
        if "words" not in keywords:
            keywords.pop("capitals", None)
        if keywords.keys().isdisjoint(COLUMN_KEYWORDS):
            keywords.pop("accents", None)
    return Solver(**keywords, engine=args.engine or "auto")
