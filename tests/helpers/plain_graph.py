"""The plain twins of a word's graph, its tree and chains. They hold every edge in networkx."""

import networkx as nx

from jabuka_solver.lexicon.lexicon import VOCABS


def edges_at(words, laid, reverse):
    if reverse:
        pairs = [(old, laid) for old in words.before(laid)]
    else:
        beans = range(len(laid), len(laid) + words.add + 1)
        pairs = [(laid, words.node(row)) for row in words.rows(beans, holding=laid.faces)]
    return [(old, new, edge) for old, new in pairs if (edge := words.edge_between(old, new))]


def neighbourhood(words, root, depth, reverse):
    graph = nx.DiGraph(**words.attributes(), root=str(root), reverse=reverse)

    def add_node(laid, level):
        word_id = words.engine.lexicon.find(laid.word)
        vocab = "" if word_id is None else words.engine.lexicon.vocab(word_id)
        graph.add_node(str(laid), word=laid.word, beans=len(laid), vocab=vocab, depth=level)

    add_node(root, 0)
    frontier = [root]
    for level in range(1, depth + 1):
        edges, frontier = [edge for laid in frontier for edge in edges_at(words, laid, reverse)], []
        for old, new, edge in edges:
            if str(reached := old if reverse else new) not in graph:
                add_node(reached, level)
                frontier.append(reached)
            graph.add_edge(str(old), str(new), **edge._asdict())
    return graph


def commonest_tree(graph, most):
    """Its edges, as pairs of a parent and a child."""
    outward = graph.reverse() if graph.graph["reverse"] else graph
    depths = [depth for _, depth in graph.nodes(data="depth")]
    parent_of, parents = {}, [graph.graph["root"]]
    for level in range(1, max(depths) + 1):
        room = most - len(parent_of)
        share = max(-(-room // (max(depths) - level + 1)), room - sum(d > level for d in depths))
        branches = [branch for parent in parents for branch in _branches(outward, parent, level)]
        parents = []
        for *_, child, parent in sorted(branches):
            if child not in parent_of and len(parents) < share:
                parent_of[child] = parent
                parents.append(child)
    return [(parent, child) for child, parent in parent_of.items()]


def _branches(graph, parent, level):
    def plainness(child):
        how, rarity = graph[parent][child]["how"], VOCABS.index(graph.nodes[child]["vocab"])
        return rarity, child.count("["), "whole" not in how, "twist" in how, child

    children = [node for node in graph[parent] if graph.nodes[node]["depth"] == level]
    words = set()
    for place, (rarity, *_, child) in enumerate(sorted(map(plainness, children))):
        yield graph.nodes[child]["word"] in words, rarity, place, child, parent
        words.add(graph.nodes[child]["word"])


def best_chain(words, start, goal):
    """The takes of a shortest chain and the least sum of their rarities, or None."""
    rows = words.rows(range(len(goal) + 1), holding=start.faces, within=goal.faces)
    rarity = {words.node(row): words.rarity(row) for row in rows}
    graph = nx.DiGraph()
    graph.add_node(start)
    for new in rarity:
        for old in words.before(new):
            # No chain from the start passes a word that lacks one of its beans.
            if (old == start or old in rarity) and words.may_take(old.word, new.word):
                graph.add_edge(old, new, weight=1000 + rarity[new])
    cost = nx.single_source_dijkstra_path_length(graph, start).get(goal)
    return None if cost is None else divmod(cost, 1000)


def longest_chain(words):
    """The takes of a longest one-bean chain, and the least sum of the rarities at their ends."""
    rarity = {words.node(row): words.rarity(row) for row in words.every_row()}
    graph = nx.DiGraph()
    for new in rarity:
        for old, _, edge in edges_at(words, new, reverse=True):
            if edge.take and len(new) == len(old) + 1:
                graph.add_edge(old, new, weight=1000 - rarity[old] - rarity[new])
    weight = nx.dag_longest_path_length(graph)
    return -(-weight // 1000), -weight % 1000
