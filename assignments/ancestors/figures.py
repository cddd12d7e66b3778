"""The tree of a counterexample, with its marks and the pair that was asked about."""

from grader import Case, Figure
from grader.figures import grid, side_by_side, tree

MOST_DIGITS = 20


def pre_marks(case: Case, answer: list[int] | None) -> Figure | None:
    children, root = case.args
    expected = dict(enumerate(case.answer))
    caption = "Beside each node is its mark."
    if answer is None:
        return tree(children, root, notes=expected, title="Expected marks", caption=caption)
    yours = dict(enumerate(answer[: len(children)]))
    wrong = [v for v in expected if yours.get(v) != expected[v]]
    return side_by_side(
        tree(children, root, notes=expected, title="Expected marks"),
        tree(children, root, notes=yours, boxed=wrong, title="Your marks"),
        caption=caption + (" Nodes with a wrong mark are boxed." if wrong else ""),
    )


post_marks = pre_marks


def is_ancestor(case: Case, answer: bool | None) -> Figure | None:
    return _marked_pair(case, "an ancestor of")


def is_left_of(case: Case, answer: bool | None) -> Figure | None:
    return _marked_pair(case, "to the left of")


def ancestor_queries(case: Case, answer: list[bool] | None) -> Figure | None:
    children, root, queries = case.args
    index = _first_wrong(case.answer, answer)
    if index is None:
        return tree(children, root, caption=f"The tree, whose root is {root}.")
    u, v = queries[index]
    claim = _claim(u, case.answer[index], "an ancestor of", v)
    caption = f"The pair queries[{index}] is circled. {claim}"
    return tree(children, root, notes=_roles(u, v), circled=(u, v), caption=caption)


def divisible_by_all(case: Case, answer: list[bool] | None) -> Figure | None:
    divisors, numbers = case.args
    index = _first_wrong(case.answer, answer)
    if index is None or not divisors or abs(numbers[index]) >= 10**MOST_DIGITS:
        return None
    remainders = [numbers[index] % divisor for divisor in divisors]
    return grid(
        [remainders],
        row_names=["remainder"],
        col_names=[f"÷ {divisor}" for divisor in divisors],
        circled=[(0, col) for col, remainder in enumerate(remainders) if remainder],
        caption=f"What is left of {numbers[index]}, divided by each divisor.",
    )


def _marked_pair(case: Case, relation: str) -> Figure | None:
    pre, post, u, v = case.args
    roles = _roles(u, v)
    marks = {node: f"{pre[node]}/{post[node]}" for node in range(len(pre))}
    notes = marks | {node: f"{marks[node]} {role}" for node, role in roles.items()}
    caption = f"Beside each node are its marks, pre/post. {_claim(u, case.answer, relation, v)}"
    return tree(_children(pre, post), pre.index(1), notes=notes, circled=roles, caption=caption)


def _children(pre: list[int], post: list[int]) -> list[list[int]]:
    """Rebuild the tree by replaying the walk that gave these marks."""
    children: list[list[int]] = [[] for _ in pre]
    path: list[int] = []
    left = 0
    for node in sorted(range(len(pre)), key=pre.__getitem__):
        if path:
            children[path[-1]].append(node)
        path.append(node)
        while path and post[path[-1]] == left + 1:
            path.pop()
            left += 1
    return children


def _first_wrong(expected: list[bool], answer: list[bool] | None) -> int | None:
    pairs = zip(expected, answer or (), strict=False)
    return next((index for index, (due, given) in enumerate(pairs) if due != given), None)


def _roles(u: int, v: int) -> dict[int, str]:
    return {u: "u, v"} if u == v else {u: "u", v: "v"}


def _claim(u: int, holds: bool, relation: str, v: int) -> str:
    return f"Node {u} is {'' if holds else 'not '}{relation} node {v}."
