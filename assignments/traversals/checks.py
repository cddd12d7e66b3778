"""What each function is checked on."""

from dataclasses import replace

from grader import Check, Efficiency, Function

from . import graphs, judges, large_graphs, solution, trees
from .large_graphs import MAX_NODES

SIZES = (32, 64, 128, 256, 512)  # Numbers of nodes.

ONCE_EACH = (
    "Do a fixed amount of work for each node and edge. Mark a node in a set, or a list of flags, "
    "as soon as the search takes it on, and add it to one shared list of results."
)
MANY_NEIGHBOURS = (
    "Go through each node's neighbours only once, and do not copy or search a list at each step. "
    "A deque gives up its first item at no cost."
)
MANY_STARTS = (
    "Look for new starts in one loop over all the nodes, and keep one set of visited nodes for "
    "all the searches. Do not begin again from node 0 each time."
)

tree_checks = [
    Check(
        "shapes",
        "Lists small trees of every shape, the empty one included",
        examples=[trees.HANDOUT_TREE],
        sweep=list(trees.every_shape()),
    ),
    Check(
        "values",
        "Keeps zero, negative, huge and repeated values",
        sweep=list(trees.every_tiny_tree_with_repeats()),
        draws=trees.awkward_trees,
        count=25,
        generate=trees.twins,
    ),
    Check("largest", "Lists deep and bushy trees of up to 200 nodes", generate=trees.largest),
]

graph_checks = [
    Check(
        "branches",
        "Tries neighbours in the order listed",
        sweep=list(graphs.every_tiny_tree()),
        generate=graphs.trees,
    ),
    Check(
        "revisits",
        "Copes with shortcuts, cycles, self-loops and repeated edges",
        examples=[[[1, 3, 2], [2], [], []], [[1, 2, 1], [], []]],
        sweep=list(graphs.every_tiny_graph(connected=True)),
        draws=graphs.tangles,
        count=40,
        generate=graphs.with_shortcuts,
    ),
    Check(
        "restarts",
        "Starts again from the lowest unvisited node, until none is left",
        examples=[graphs.HANDOUT_GRAPH],
        sweep=list(graphs.every_tiny_graph(connected=False)),
        draws=graphs.islands,
        count=40,
        generate=graphs.in_pieces,
    ),
    Check("largest", "Searches sparse and dense graphs of up to 60 nodes", generate=graphs.largest),
]

deep = Efficiency(
    "deep",
    "Is quick on long paths and layered graphs",
    examples={"a path 50,000 deep, with a dead end beside each step": large_graphs.comb()},
    generate=large_graphs.layered,
    seconds=1.3,
    family=lambda size, _: large_graphs.comb(size // 2),
    sizes=SIZES,
    advice=ONCE_EACH,
    size_is="the number of nodes",
)
# A queue can take exponential time on layers, which can only be counted on the smallest.
deep_with_a_queue = replace(
    deep, family=lambda size, _: large_graphs.ladder(size), sizes=(12, 18, 24, 64, 128, 256)
)
# A queue kept with `list.pop(0)` passes. Even at the full size it is only 3 times slower than
# `queue.Queue`, which is linear, so no limit could part the two on every machine. Taking
# neighbours with `pop(0)`, or slicing the queue, fails, but too narrowly for the catalogue.
star = Efficiency(
    "star",
    "Is quick on a node with very many neighbours",
    examples={"a star of 100,000 nodes and 300,000 edges": large_graphs.star()},
    seconds=2.2,
    family=lambda size, _: large_graphs.star(size, edges=size - 1),
    sizes=SIZES,
    advice=MANY_NEIGHBOURS,
    size_is="the number of nodes",
)
scattered = Efficiency(
    "scattered",
    "Is quick on sparse graphs and on many isolated nodes",
    examples={"100,000 nodes and no edges": large_graphs.isolated(MAX_NODES)},
    generate=large_graphs.sparse,
    seconds=3,
    family=lambda size, _: large_graphs.isolated(size),
    sizes=SIZES,
    advice=MANY_STARTS,
    size_is="the number of nodes",
)

search_checks = [*graph_checks, deep, star, scattered]
queue_checks = [*graph_checks, deep_with_a_queue, star, scattered]

functions = [
    Function(solution.pre_order, tree_checks, judge=judges.values_in_order, one_answer=True),
    Function(solution.in_order, tree_checks, judge=judges.values_in_order, one_answer=True),
    Function(solution.post_order, tree_checks, judge=judges.values_in_order, one_answer=True),
    Function(solution.pre_order_rl, tree_checks, judge=judges.values_in_order, one_answer=True),
    Function(solution.in_order_rl, tree_checks, judge=judges.values_in_order, one_answer=True),
    Function(solution.post_order_rl, tree_checks, judge=judges.values_in_order, one_answer=True),
    Function(solution.dfs_order, search_checks, judge=judges.nodes_in_order, one_answer=True),
    Function(solution.dfs_post_order, search_checks, judge=judges.nodes_in_order, one_answer=True),
    Function(solution.bfs_order, queue_checks, judge=judges.nodes_in_order, one_answer=True),
]
