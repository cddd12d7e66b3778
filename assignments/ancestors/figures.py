"""The tree of a counterexample, with its marks and the pair that was asked about."""

from collections.abc import Sequence

from grader import Case, Figure
from grader.figures import grid, side_by_side, tree

MOST_DIGITS = 20
MOST_ENTRIES = 6


def pre_marks(case: Case, answer: list[int] | None) -> Figure | None:
    children, root = case.args
    expected = dict(enumerate(case.answer))
    caption = "Beside each node is its mark."
    if answer is None:
        return tree(children, root, notes=expected, title="Expected marks", caption=caption)
    yours = dict(enumerate(answer[: len(children)]))
    wrong = [v for v in expected if yours.get(v) != expected[v]]
    caption += " Nodes with a wrong mark are boxed." if wrong else ""
    if len(answer) != len(children):
        caption += " Your list must have just one mark for each node."
    return side_by_side(
        tree(children, root, notes=expected, title="Expected marks"),
        tree(
            children,
            root,
            notes=dict.fromkeys(expected, "none") | yours,
            boxed=wrong,
            title="Your marks",
        ),
        _ends(case.answer, answer),
        caption=caption,
    )


post_marks = pre_marks


def is_ancestor(case: Case, answer: bool | None) -> Figure | None:
    return _marked_pair(case, answer, "an ancestor of")


def is_left_of(case: Case, answer: bool | None) -> Figure | None:
    return _marked_pair(case, answer, "to the left of")


def ancestor_queries(case: Case, answer: list[bool] | None) -> Figure | None:
    children, root, queries = case.args
    index = _first_wrong(case.answer, answer)
    if index is None:
        ends = _ends(case.answer, answer)
        caption = f"The tree's root is {root}."
        caption += (
            " Return a list with one answer for each query." if ends or answer is None else ""
        )
        return side_by_side(tree(children, root), ends, caption=caption)
    u, v = queries[index]
    claim = _claim(u, case.answer[index], "an ancestor of", v)
    caption = f"The pair queries[{index}] is circled. {claim} You answer {not case.answer[index]}."
    return tree(children, root, notes=_roles(u, v), circled=(u, v), caption=caption)


def divisible_by_all(case: Case, answer: list[bool] | None) -> Figure | None:
    divisors, numbers = case.args
    index = _first_wrong(case.answer, answer)
    if index is None:
        return side_by_side(_ends(case.answer, answer), caption="Give one answer for each number.")
    if not divisors or abs(numbers[index]) >= 10**MOST_DIGITS:
        return None
    remainders = [numbers[index] % divisor for divisor in divisors]
    return grid(
        [remainders],
        row_names=["remainder"],
        col_names=[f"÷ {divisor}" for divisor in divisors],
        circled=[(0, col) for col, remainder in enumerate(remainders) if remainder],
        caption=f"What is left of {numbers[index]}, divided by each divisor. "
        f"You answer {not case.answer[index]} for it.",
    )


def _marked_pair(case: Case, answer: bool | None, relation: str) -> Figure | None:
    pre, post, u, v = case.args
    roles = _roles(u, v)
    marks = {node: f"{pre[node]}/{post[node]}" for node in range(len(pre))}
    notes = marks | {node: f"{marks[node]} {role}" for node, role in roles.items()}
    caption = f"Beside each node are its marks, pre/post. {_claim(u, case.answer, relation, v)}"
    caption += "" if answer is None else f" You answer {answer}."
    return tree(_children(pre, post), pre.index(1), notes=notes, circled=roles, caption=caption)


def _ends(expected: Sequence[object], answer: Sequence[object] | None) -> Figure | None:
    """Where two lists differ in length, show them around the end of the shorter one."""
    if answer is None or len(answer) == len(expected):
        return None
    shorter, longer = sorted((len(expected), len(answer)))
    places = range(max(0, shorter - MOST_ENTRIES // 2), longer)[:MOST_ENTRIES]
    return grid(
        [row[places.start : places.stop] for row in (expected, answer)],
        row_names=["expected", "yours"],
        col_names=places,
        boxed=[(1, col) for col, place in enumerate(places) if place >= shorter],
        title="The ends of the lists",
    )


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
