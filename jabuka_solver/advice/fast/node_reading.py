"""From the rows of the index to the records of the nodes. The site could not carry those whole."""

from ...index.fast.compiler import part
from ...index.fast.vectors import popcount
from ...index.nodes import SECOND_LETTER
from ...lexicon.lexicon import VOCAB_BITS
from .edges import lettered
from .layout import Graph, Rows


@part
def read_nodes(graph: Graph, rows: Rows) -> None:
    face = 0
    for beans in range(graph.most_beans + 1):
        for number in range(graph.layers[beans].first_node, graph.layers[beans].end_node):
            node, word, cuts = graph.nodes[number], rows.row[number], 0
            if word >= rows.word_rows:
                cuts = rows.row_cuts[word - rows.word_rows]
                word = rows.row_word[word - rows.word_rows]
            letters = beans + popcount(cuts)
            node.word, node.cuts, node.first_face = word, cuts, face
            node.beans, node.letters = beans, letters
            node.rarity, node.familiarity = rows.tags[word] & VOCAB_BITS, rows.familiarity[word]
            for thief in range(rows.thieves):
                node.level[thief] = rows.levels[thief * rows.nodes + number]
            at = rows.first_byte[letters] + (word - rows.first_id[letters]) * (letters + 1)
            for _ in range(beans):
                double = cuts & 1
                second = rows.text[at + 1] % SECOND_LETTER * double
                graph.faces[face] = rows.text[at] % SECOND_LETTER + SECOND_LETTER * second
                graph.kinds[face] = rows.kind_by_face[graph.faces[face]]
                face, at, cuts = face + 1, at + 1 + double, cuts >> 1 + double
            node.bits, node.key = lettered(graph, number, 0)
