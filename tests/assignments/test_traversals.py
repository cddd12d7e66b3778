from pathlib import Path
from random import Random

import pytest
from grader_assignments.traversals import checks, graphs, judges, solution, trees
from hypothesis import given

from grader import Case, Efficiency, Wrong, grade, load_suite, read_submission

FOLDER = Path(solution.__file__).parent


def inputs_of(some_checks, kind):
    for check in some_checks:
        if isinstance(check, Efficiency) == (kind == "efficiency"):
            made = check.generate(Random(1)) if check.generate else ()
            for inputs in (check.examples, check.sweep, made):
                yield from inputs.values() if isinstance(inputs, dict) else inputs


def height(tree):
    return 0 if tree is None else 1 + max(height(tree[0]), height(tree[2]))


def search_depth(graph):
    """The nodes on the longest path that a recursive search holds at once."""
    left = {node: time for time, node in enumerate(solution.dfs_post_order(graph))}
    path, deepest = [], 0
    for node in solution.dfs_order(graph):
        while path and left[path[-1]] < left[node]:
            path.pop()
        path.append(node)
        deepest = max(deepest, len(path))
    return deepest


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ([2, 0, 2, 9], "you list 9, but no node has that value"),
        ([2, 2], "the value 0 is missing"),
        ([2, 0], "the value 2 is listed once, but the tree holds it twice"),
        ([2, 0, 0, 0, 2], "the value 0 is listed 3 times, but the tree holds it once"),
        (
            [0, 2, 2],
            "the values are right, but not their order: first, you have 0, where 2 belongs",
        ),
        (
            [2, 2, 0],
            "the values are right, but not their order: "
            "at [1], after 2, you have 2, where 0 belongs",
        ),
    ],
)
def test_a_wrong_list_of_values_is_explained(answer, message):
    case = Case((((None, 0, None), 2, (None, 2, None)),), [2, 0, 2])
    judges.values_in_order(case, [2, 0, 2])
    with pytest.raises(Wrong) as wrong:
        judges.values_in_order(case, answer)
    assert str(wrong.value) == message


@pytest.mark.parametrize(
    ("graph", "answer", "message"),
    [
        ([], [0], "0 is not a node: the graph is empty"),
        ([[2], [], [1]], [0, 2, -1], "-1 is not a node: the nodes are 0 to 2"),
        ([[2], [], [1]], [0, 2, 1, 2], "node 2 is listed twice"),
        ([[2], [], [1]], [0, 2], "node 1 is missing"),
        (
            [[2], [], [1]],
            [0, 1, 2],
            "the nodes are right, but not their order: "
            "at [1], after 0, you have 1, where 2 belongs",
        ),
    ],
)
def test_a_wrong_list_of_nodes_is_explained(graph, answer, message):
    case = Case((graph,), solution.bfs_order(graph))
    judges.nodes_in_order(case, case.answer)
    with pytest.raises(Wrong) as wrong:
        judges.nodes_in_order(case, answer)
    assert str(wrong.value) == message


def test_trees_reach_the_edges_of_their_domain():
    all_trees = list(inputs_of(checks.tree_checks, "correctness"))
    contents = [solution.in_order(tree) for tree in all_trees]
    assert (min(map(len, contents)), max(map(len, contents))) == (0, 200)
    assert max(map(height, all_trees)) == 200
    assert {0, -1} <= {value for values in contents for value in values}
    assert any(tree and tree[0] and tree[0] == tree[2] for tree in all_trees)


def test_the_sweep_has_every_shape():
    assert len(set(trees.every_shape())) == 1 + 1 + 2 + 5 + 14 + 42


def test_graphs_reach_the_edges_of_their_domain():
    all_graphs = list(inputs_of(checks.graph_checks, "correctness"))
    assert (min(map(len, all_graphs)), max(map(len, all_graphs))) == (0, 60)
    assert max(map(search_depth, all_graphs)) == 60
    assert max(sum(map(len, graph)) for graph in all_graphs) == 60 * 60
    assert [[] for _ in range(60)] in all_graphs
    assert all(map(graphs.is_quick_for_any_queue, all_graphs))


def test_only_the_later_checks_need_a_restart():
    for graph in inputs_of(checks.graph_checks[:2], "correctness"):
        assert solution.dfs_post_order(graph)[-1] == 0


@given(graphs.tangles)
def test_drawn_tangles_need_no_restart(graph):
    assert solution.dfs_post_order(graph)[-1] == 0


def test_a_chain_of_doubled_edges_is_kept_out_of_the_correctness_checks():
    assert not graphs.is_quick_for_any_queue([[node + 1] * 2 for node in range(20)] + [[]])


def test_large_graphs_reach_the_stated_limits():
    large = list(inputs_of(checks.search_checks, "efficiency"))
    assert max(map(len, large)) == 100_000
    assert max(sum(map(len, graph)) for graph in large) == 300_000
    assert max(map(search_depth, large)) == 50_000


BREADTH_FIRST = """
from queue import Queue

def bfs_order(neighbours):
    seen, order = set(), []
    for start in range(len(neighbours)):
        if start not in seen:
            seen.add(start)
            queue = {new}
            queue.{put}(start)
            while {waiting}:
                order.append(queue.{take})
                for node in neighbours[order[-1]]:
                    if node not in seen:
                        seen.add(node)
                        queue.{put}(node)
    return order
"""


@pytest.mark.proof
@pytest.mark.parametrize(
    "queue",
    [
        {"new": "Queue()", "put": "put", "waiting": "queue.qsize()", "take": "get()"},
        {"new": "[]", "put": "append", "waiting": "queue", "take": "pop(0)"},
    ],
)
def test_the_slowest_usual_queues_get_full_marks(tmp_path, queue):
    (file := tmp_path / "traversals.py").write_text(BREADTH_FIRST.format(**queue))
    result = grade(load_suite("traversals"), read_submission(file), only=["bfs_order"])
    assert result.score == result.max_score
