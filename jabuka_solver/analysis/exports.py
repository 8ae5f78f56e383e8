"""A graph as a file that other programs read."""

import io
import json
from collections.abc import Callable
from typing import Any

import networkx as nx

from .drawing import edge_label


def to_graphml(graph: nx.DiGraph) -> bytes:
    data = io.BytesIO()
    nx.write_graphml_xml(graph, data)
    return data.getvalue()


def to_node_link(graph: nx.DiGraph) -> dict[str, Any]:
    return dict(nx.node_link_data(graph, edges="edges"))


def to_json(graph: nx.DiGraph) -> bytes:
    return json.dumps(to_node_link(graph), indent=1).encode() + b"\n"


def to_dot(graph: nx.DiGraph) -> bytes:
    def quote(value: object) -> str:
        return '"' + str(value).replace("\\", "\\\\").replace('"', '\\"') + '"'

    def attributes(values: dict[str, Any]) -> str:
        return f"[{', '.join(f'{key}={quote(value)}' for key, value in values.items())}];"

    # Graphviz gives "root" a meaning of its own, which suits: it centres radial layouts there.
    lines = ["digraph words {", f"  graph {attributes(graph.graph | {'rankdir': 'LR'})}"]
    lines.append("  node [shape=box, style=rounded];")
    lines += [f"  {quote(node)} {attributes(about)}" for node, about in graph.nodes.data()]
    lines += [
        f"  {quote(old)} -> {quote(new)} {attributes(edge | {'label': edge_label(edge)})}"
        for old, new, edge in graph.edges.data()
    ]
    return "\n".join([*lines, "}\n"]).encode()


EXPORTS: dict[str, Callable[[nx.DiGraph], bytes]] = {
    "graphml": to_graphml,
    "dot": to_dot,
    "json": to_json,
}
