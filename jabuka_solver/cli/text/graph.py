"""The text output of `jabuka graph`."""

from collections.abc import Iterator

import networkx as nx

from ...analysis.word_graph import edge_label
from ...answers.listing import Json
from ...errors import counted
from .terminal import NO_BREAK, paint, wrap

_MEMBERS_SHOWN = 7


def tree_lines(tree: nx.DiGraph) -> list[str]:
    root = tree.graph["root"]
    return [paint(root, "bold"), *_branch_lines(tree, root, "")]


def _branch_lines(tree: nx.DiGraph, node: str, margin: str) -> Iterator[str]:
    arrow = "←" if tree.graph["reverse"] else "─"
    for place, (child, edge) in enumerate(tree[node].items(), 1):
        corner, below = ("└", "   ") if place == len(tree[node]) else ("├", "│  ")
        label = edge_label(edge)
        if (vocab := tree.nodes[child]["vocab"]) != "common":
            label += f" ({vocab})"
        start = f"{margin}{corner}{arrow} "
        yield from wrap(f"{paint(child, 'bold')}  {paint(label, 'dim')}", start, gap="  ")
        yield from _branch_lines(tree, child, margin + below)


def stats_lines(stats: Json, some_takes_barred: bool) -> Iterator[str]:
    words = stats["words"]
    yield from wrap(f"{words['name']}, SHA-256 {words['sha256'][:12]}, {stats['set']} beans")
    yield from wrap(
        f"{stats['laid_words']:,} laid words fall into {stats['families']:,} families with the "
        f"same beans. {stats['edges']:,} edges join them, each adding at most "
        f"{counted(stats['add'], 'bean')}."
    )
    if some_takes_barred:
        yield from wrap(
            "A take that the house rules bar is still an edge, if the owner may extend to it. "
            "Dead ends and the chain count only takes."
        )
    components = f"One family alone: {stats['isolated']:,}."
    if sizes := "; ".join(f"{size:,}" for size in stats["largest_components"]):
        components = f"Families in the largest: {sizes}. {components}"
    yield from _section(f"Components: {stats['components']:,}", components)
    yield paint("Largest families", "bold")
    for family in stats["largest_families"]:
        members = " ".join(family["laid"][:_MEMBERS_SHOWN])
        if len(family["laid"]) > _MEMBERS_SHOWN:
            members += " ..."
        yield from wrap(members, f"{counted(family['size'], 'word'):>11}: ")
    yield from _section("Hubs that can become the most families", _hubs(stats["hubs_out"]))
    yield from _section("Hubs that can come from the most families", _hubs(stats["hubs_in"]))
    yield from _section(f"Dead ends: {stats['dead_ends']:,}", " ".join(stats["short_dead_ends"]))
    chain = stats["longest_chain"]
    title = f"Longest chain of takes that add one bean each: {max(0, len(chain) - 1)}"
    yield from _section(title, f"{NO_BREAK}→ ".join(chain))


def _section(title: str, text: str) -> list[str]:
    lines = [paint(title, "bold")]
    if text:
        lines += wrap(text, "  ")
    return lines


def _hubs(hubs: list[Json]) -> str:
    return ", ".join(f"{hub['laid']}{NO_BREAK}{hub['edges']:,}" for hub in hubs)
