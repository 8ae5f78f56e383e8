"""Show the bean set's twists and counts, count your bag, or compare two.

jabuka beans
jabuka beans --count               every command then uses your bag
jabuka beans --toml > bag.toml     to share it. A friend gives that file to --use.
jabuka beans --compare standard bag.toml"""

import argparse
from collections.abc import Iterator

from ...answers.lists import beans_answer
from ...errors import counted, printable
from ...rules.bean_files import bean_set_text, load_bean_set
from ...rules.beans import BeanSet, Kind
from .. import options
from ..bag_comparison import add_comparison, refuse_comparison_options, run_comparison
from ..data_output import write_csv, write_json
from ..settings import usual_for
from ..text.terminal import columns, paint, show, wrap


def configure(parser: argparse.ArgumentParser) -> None:
    form = options.add_output(parser, limit=False)
    form.add_argument("--toml", action="store_true", help="print the set as a file")
    own = parser.add_argument_group("your own bag").add_mutually_exclusive_group()
    own.add_argument("--count", action="store_true", help="count it, for every command to use")
    job = "take it from a bean set's file, or from a game that the page followed to its final flip"
    own.add_argument("--use", metavar="FILE", help=job)
    own.add_argument("--reset", action="store_true", help="go back to the standard set")
    add_comparison(parser)


def run(args: argparse.Namespace) -> int:
    if args.compare:
        options.refuse(
            args, ["count", "use", "reset", "toml"], "cannot go with --compare. Drop it."
        )
        return run_comparison(args)
    refuse_comparison_options(args)
    if args.count or args.use is not None or args.reset:
        from ..own_bag import change_bag

        return change_bag(args)
    usual = usual_for(args).get("bean_set", "standard")
    choice = usual if args.bean_set is None else args.bean_set
    bean_set = load_bean_set(choice)
    answer = beans_answer(bean_set)
    if args.toml:
        show(map(printable, bean_set_text(choice).expandtabs().splitlines()))
    elif args.json:
        write_json(answer)
    elif args.csv:
        rows = (kind | {"estimated": bean_set.estimated} for kind in answer.rows)
        write_csv(("faces", "count", "estimated", "source"), rows)
    else:
        show(_chart(bean_set))
    return 0


def _chart(bean_set: BeanSet) -> Iterator[str]:
    lettered = counted(sum(kind.in_bag for kind in bean_set.kinds), "lettered bean")
    yield from wrap(
        f"{paint(bean_set.name, 'bold')}: {lettered}, {counted(bean_set.blanks, 'blank')}"
    )
    groups: dict[str, list[Kind]] = {"Never twisted": [], "Twisting singles": [], "Doubles": []}
    for kind in bean_set.kinds:
        groups[_group(kind)].append(kind)
    for title, kinds in groups.items():
        by_source: dict[str, list[str]] = {}
        for kind in kinds:
            faces = paint(kind, "bold", "yellow") if len(kind.faces) > 1 else paint(kind, "bold")
            by_source.setdefault(kind.source, []).append(f"{faces}×{kind.in_bag}")
        if kinds:
            yield paint(title, "bold")
        for source, beans in by_source.items():
            yield from columns([[" ".join(beans) + (f"  ({source})" if source else "")]], "<")
    yield "A blank is any one letter. A double is never split or read backwards."
    if bean_set.estimated:
        yield "The counts are an estimate. Advice, odds and games rest on them."
        yield "Lists of plays and checks never do. To count your own bag, use --count."


def _group(kind: Kind) -> str:
    if kind.double:
        return "Doubles"
    return "Twisting singles" if len(kind.faces) > 1 else "Never twisted"
