from itertools import pairwise

from grader import figures


def shortest_path(case, path):
    graph, start, goal = case.args
    edges = [(node, *edge) for node, row in enumerate(graph) for edge in row]
    return figures.graph(
        range(len(graph)),
        edges,
        bold=pairwise(path or []),
        circled=[start, goal],
        caption="Your path is in bold. Its two ends are circled.",
    )
