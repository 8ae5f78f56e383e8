"""The owner's bag in its file: `jabuka beans --count`, `--use` and `--reset`."""

import argparse
import os
import shlex
import shutil
from contextlib import suppress
from itertools import count, filterfalse
from pathlib import Path

from .. import limits
from ..errors import BeanSetError, JabukaError, OptionError, printable
from ..game.records import read_record, replay_real_game
from ..game.shapes import parse_json
from ..game.storage import stored_kind
from ..rules.bean_files import bean_set_to_toml, load_bean_set
from ..rules.beans import BeanSet
from ..rules.owners_bag import beyond_the_bag, shown_whole
from ..rules.position import Position
from ..support.encodings import decode
from ..support.files import named, read_file, refuse_protected, replacing
from ..support.folders import counted_bag, counted_bag_path
from . import options
from .prompt import open_prompt
from .settings import settings_for, settings_path, usual_for
from .terminal_count import count_bag, summary
from .text.terminal import note, show, wrap


def change_bag(args: argparse.Namespace) -> int:
    options.refuse(args, ["json", "csv", "toml"], "prints a set, and changes none. Give it alone.")
    if not args.count:
        options.refuse(args, ["bean_set"], "has no effect here. It can go with --count.")
    # Later commands will find the usual settings, whatever this one is told.
    options.refuse(args, ["settings", "no_settings"], "has no effect on your bag. Drop it.")
    if _is_the_bag(args.use):
        print("That file is your bag already.")
        return 0
    if args.reset:
        if not counted_bag():
            print("You have no counted bag.")
            return 0
        _require_writable()
        if _is_the_bag(_set_in_settings(args)):
            raise _remove_set(args, "names your bag as its set")
        earlier: str | None = _set_aside()
        os.remove(counted_bag_path())
        print("The commands no longer use your bag.")
    else:
        if (named_set := _set_in_settings(args)) and not _is_the_bag(named_set):
            raise _remove_set(args, "names a set, which would be used in place of your bag")
        if not (bag := _counted(args) if args.count else _taken_from(args.use)):
            print("Nothing was changed.")
            return 0
        earlier = _keep(bag)
        show(wrap("Every command now uses this bag. jabuka beans --reset undoes that."))
        print(f"It is kept in {printable(counted_bag_path())}")
    if earlier:
        print(f"To get the last one back: jabuka beans --use {shlex.quote(printable(earlier))}")
    return 0


def offer_of_bag(table: Position, beans: BeanSet, args: argparse.Namespace, path: str) -> list[str]:
    """What a real game, with those beans, has shown that the set in use does not have."""
    in_use = load_bean_set(usual_for(args).get("bean_set", "standard"))
    if shown := shown_whole(table, beans, in_use):
        if shown.same_beans_as(in_use):
            return []
        return [
            *wrap("This game showed the whole bag, and it differs from the counts in use."),
            f"To make it your bag: jabuka beans --use {shlex.quote(printable(path))}",
        ]
    beyond = beyond_the_bag(table, in_use)
    return wrap(f"{beyond} To correct that: jabuka beans --count") if beyond else []


def _set_in_settings(args: argparse.Namespace) -> str | None:
    named_set: str | None = settings_for(args).get("bean_set")
    return named_set


def _is_the_bag(choice: str | None) -> bool:
    with suppress(OSError, ValueError):
        return bool(choice and os.path.samefile(os.path.expanduser(choice), counted_bag_path()))
    return False


def _remove_set(args: argparse.Namespace, fault: str) -> OptionError:
    where = named("the settings file", settings_path(args) or "")
    return OptionError(f"{where} {fault}. Remove its line for set first.")


def _in_use() -> BeanSet:
    """A damaged bag must not stand in the way of a new one."""
    if path := counted_bag():
        try:
            return load_bean_set(path)
        except JabukaError:
            note("your last bag cannot be read, so this begins from the standard set.")
    return load_bean_set()


def _counted(args: argparse.Namespace) -> BeanSet | None:
    _require_writable()
    usual = _in_use() if args.bean_set is None else load_bean_set(args.bean_set)
    with open_prompt() as prompt:
        return count_bag(usual, prompt)


def _taken_from(choice: str) -> BeanSet:
    bag = _bag_in(choice, in_use := _in_use())
    show(summary(bag, in_use))
    return bag


def _require_writable() -> None:
    """Before the owner begins to count."""
    folder = os.path.dirname(counted_bag_path())
    refuse_protected(counted_bag_path())
    try:
        os.makedirs(folder, exist_ok=True)
    except OSError as cause:
        reason = cause.strerror
    else:
        reason = None if os.access(folder, os.W_OK) else "it is write-protected"
    if reason:
        raise OptionError(f"the bag cannot be kept in {printable(folder)}: {reason}. Check it.")


def _keep(bag: BeanSet) -> str | None:
    """Gives where any other bag was set aside."""
    path, text = counted_bag_path(), bean_set_to_toml(bag).encode()
    _require_writable()
    earlier = _set_aside() if os.path.isfile(path) and Path(path).read_bytes() != text else None
    with replacing(path) as file:
        file.write(text)
    return earlier


def _set_aside() -> str:
    """A count is a long job, so none is ever thrown away."""
    folder = os.path.dirname(counted_bag_path())
    paths = (os.path.join(folder, f"earlier-bag-{number}.toml") for number in count(1))
    return shutil.copyfile(counted_bag_path(), next(filterfalse(os.path.lexists, paths)))


def _bag_in(choice: str, in_use: BeanSet) -> BeanSet:
    """A bean set, or the beans that a game on a real table showed."""
    if not (kind := stored_kind(choice)):
        return load_bean_set(choice)
    where = named("the file", choice)
    if kind != "real_game":
        raise OptionError(
            f"{where} is no game from a real table, so it says nothing of your bag. "
            "Name one that the page's Table saved, or a bean set."
        )
    try:
        text = decode(read_file(choice, "the file", BeanSetError, limits.GAME_BYTES))
        record = read_record(parse_json(text))
        bean_set = record.bean_set(load_bean_set())
        position = replay_real_game(record.data, bean_set).position
    except JabukaError as cause:
        raise OptionError(f"{where} cannot be opened: {str(cause).rstrip('.')}.") from None
    if not (bag := shown_whole(position, bean_set, in_use)):
        raise OptionError(
            f"{where} does not show the whole bag. Follow a game to its final flip, or use --count."
        )
    return bag
