"""A graph as a file that other programs read.

networkx's own writers hold several times the graph in memory. These write as the edges come, and
tests hold their text equal to networkx's.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from typing import Any
from xml.sax.saxutils import escape

import networkx as nx

from .neighbourhood import Subgraph
from .word_graph import edge_label

_GRAPHML = "http://graphml.graphdrawing.org/xmlns"
_GRAPHML_TYPES = {bool: "boolean", int: "long", str: "string"}


def to_node_link(graph: nx.DiGraph) -> dict[str, Any]:
    return dict(nx.node_link_data(graph, edges="edges"))


def to_graphml(subgraph: Subgraph) -> Iterator[str]:
    nodes = iter(subgraph.nodes)
    edges = ((old, new, edge._asdict()) for old, new, edge in subgraph.edges)
    # The keys are declared before any is used, so the first node and edge stand for the rest.
    root, first_edge = next(nodes), next(edges, None)
    samples = {"graph": subgraph.attributes, "node": root[1]}
    if first_edge:
        samples["edge"] = first_edge[2]
    keys = [(scope, *item) for scope, sample in samples.items() for item in sample.items()]
    number_of = {(scope, name): number for number, (scope, name, _) in enumerate(keys)}

    def data(scope: str, values: Mapping[str, Any], margin: str = " " * 6) -> str:
        lines = []
        for name, value in values.items():
            end = " />" if value == "" else f">{escape(str(value))}</data>"
            lines.append(f'{margin}<data key="d{number_of[scope, name]}"{end}\n')
        return "".join(lines)

    yield "<?xml version='1.0' encoding='utf-8'?>\n"
    yield f'<graphml xmlns="{_GRAPHML}" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" '
    yield f'xsi:schemaLocation="{_GRAPHML} {_GRAPHML}/1.0/graphml.xsd">\n'
    for scope, name, value in reversed(keys):
        yield f'  <key id="d{number_of[scope, name]}" for="{scope}" attr.name="{name}" '
        yield f'attr.type="{_GRAPHML_TYPES[type(value)]}" />\n'
    yield '  <graph edgedefault="directed">\n'
    # A laid word has only letters and brackets, so it needs no escape.
    for node, about in chain([root], nodes):
        yield f'    <node id="{node}">\n{data("node", about)}    </node>\n'
    for old, new, edge in chain([first_edge] if first_edge else [], edges):
        yield f'    <edge source="{old}" target="{new}">\n{data("edge", edge)}    </edge>\n'
    yield f"{data('graph', subgraph.attributes, ' ' * 4)}  </graph>\n</graphml>\n"


def to_json(subgraph: Subgraph) -> Iterator[str]:
    """In networkx's node-link form."""
    flat = json.JSONEncoder(separators=(",\n   ", ": ")).encode  # `indent` is far slower.

    def listed(key: str, rows: Iterable[dict[str, Any]]) -> Iterator[str]:
        yield f',\n "{key}": ['
        comma = ""
        for row in rows:
            yield f"{comma}\n  {{\n   {flat(row)[1:-1]}\n  }}"
            comma = ","
        yield "\n ]" if comma else "]"

    head = {"directed": True, "multigraph": False, "graph": subgraph.attributes}
    yield json.dumps(head, indent=1).removesuffix("\n}")
    yield from listed("nodes", (about | {"id": node} for node, about in subgraph.nodes))
    links = (edge._asdict() | {"source": old, "target": new} for old, new, edge in subgraph.edges)
    yield from listed("edges", links)
    yield "\n}\n"


def to_dot(subgraph: Subgraph) -> Iterator[str]:
    def quote(value: object) -> str:
        return '"' + str(value).replace("\\", "\\\\").replace('"', '\\"') + '"'

    def attributes(values: dict[str, Any]) -> str:
        return f"[{', '.join(f'{key}={quote(value)}' for key, value in values.items())}];\n"

    # Graphviz gives "root" a meaning of its own, which suits: it centres radial layouts there.
    yield f"digraph words {{\n  graph {attributes(subgraph.attributes | {'rankdir': 'LR'})}"
    yield "  node [shape=box, style=rounded];\n"
    for node, about in subgraph.nodes:
        yield f"  {quote(node)} {attributes(about)}"
    for old, new, edge in subgraph.edges:
        says = edge._asdict()
        yield f"  {quote(old)} -> {quote(new)} {attributes(says | {'label': edge_label(says)})}"
    yield "}\n"


EXPORTS: dict[str, Callable[[Subgraph], Iterator[str]]] = {
    "graphml": to_graphml,
    "dot": to_dot,
    "json": to_json,
}
