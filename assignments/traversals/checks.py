"""What each function is checked on."""

from grader import Check, Efficiency, Function

from . import graphs, judges, large_graphs, solution, trees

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

STAR = "Is quick on a node with very many neighbours"

deep = Efficiency(
    "deep", "Is quick on long paths and layered graphs", generate=large_graphs.deep, seconds=1.5
)
scattered = Efficiency(
    "scattered",
    "Is quick on sparse graphs and on many isolated nodes",
    generate=large_graphs.scattered,
    seconds=3,
)
depth_first_checks = [
    *graph_checks,
    deep,
    Efficiency("star", STAR, generate=large_graphs.star_with_repeats, seconds=2.2),
    scattered,
]
breadth_first_checks = [
    *graph_checks,
    deep,
    # Between `queue.Queue`, which is linear but takes locks, and `list.pop(0)`, which is quadratic.
    Efficiency("star", STAR, generate=large_graphs.star, seconds=0.55),
    scattered,
]

functions = [
    Function(solution.pre_order, tree_checks, judge=judges.values_in_order),
    Function(solution.in_order, tree_checks, judge=judges.values_in_order),
    Function(solution.post_order, tree_checks, judge=judges.values_in_order),
    Function(solution.pre_order_rl, tree_checks, judge=judges.values_in_order),
    Function(solution.in_order_rl, tree_checks, judge=judges.values_in_order),
    Function(solution.post_order_rl, tree_checks, judge=judges.values_in_order),
    Function(solution.dfs_order, depth_first_checks, judge=judges.nodes_in_order),
    Function(solution.dfs_post_order, depth_first_checks, judge=judges.nodes_in_order),
    Function(solution.bfs_order, breadth_first_checks, judge=judges.nodes_in_order),
]
