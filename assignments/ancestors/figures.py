"""The tree of a counterexample, with its marks and the pair that was asked about."""

from collections.abc import Callable, Sequence

from grader import Case, Figure
from grader.figures import grid, side_by_side, tree
from grader.translation import tr

MOST_DIGITS = 20
MOST_ENTRIES = 6


def pre_marks(case: Case, answer: list[int] | None) -> Figure | None:
    children, root = case.args
    expected = dict(enumerate(case.answer))
    caption = tr("Beside each node is its mark.")
    if answer is None:
        return tree(children, root, notes=expected, title=tr("Expected marks"), caption=caption)
    yours = dict(enumerate(answer[: len(children)]))
    wrong = [v for v in expected if yours.get(v) != expected[v]]
    if wrong:
        caption += " " + tr("Nodes with a wrong mark are boxed.")
    if len(answer) != len(children):
        caption += " " + tr("Your list must have just one mark for each node.")
    return side_by_side(
        tree(children, root, notes=expected, title=tr("Expected marks")),
        tree(
            children,
            root,
            notes=dict.fromkeys(expected, tr("none")) | yours,
            boxed=wrong,
            title=tr("Your marks"),
        ),
        _ends(case.answer, answer),
        caption=caption,
    )


post_marks = pre_marks


def is_ancestor(case: Case, answer: bool | None) -> Figure | None:
    return _marked_pair(case, answer, _ancestry)


def is_left_of(case: Case, answer: bool | None) -> Figure | None:
    return _marked_pair(case, answer, _position)


def ancestor_queries(case: Case, answer: list[bool] | None) -> Figure | None:
    children, root, queries = case.args
    index = _first_wrong(case.answer, answer)
    if index is None:
        ends = _ends(case.answer, answer)
        caption = tr("The tree's root is {root}.", root=root)
        if ends:
            caption += " " + tr("Return a list with one answer for each query.")
        return side_by_side(tree(children, root), ends, caption=caption)
    u, v = queries[index]
    caption = tr(
        "The pair queries[{index}] is circled. {claim} You answer {answer}.",
        index=index,
        claim=_ancestry(u, v, case.answer[index]),
        answer=not case.answer[index],
    )
    return tree(children, root, notes=_roles(u, v), circled=(u, v), caption=caption)


def divisible_by_all(case: Case, answer: list[bool] | None) -> Figure | None:
    divisors, numbers = case.args
    index = _first_wrong(case.answer, answer)
    if index is None:
        return side_by_side(
            _ends(case.answer, answer), caption=tr("Give one answer for each number.")
        )
    if not divisors or abs(numbers[index]) >= 10**MOST_DIGITS:
        return None
    remainders = [numbers[index] % divisor for divisor in divisors]
    return grid(
        [remainders],
        row_names=[tr("remainder")],
        col_names=[f"÷ {divisor}" for divisor in divisors],
        circled=[(0, col) for col, remainder in enumerate(remainders) if remainder],
        caption=tr(
            "What is left of {number}, divided by each divisor. You answer {answer} for it.",
            number=numbers[index],
            answer=not case.answer[index],
        ),
    )


def _marked_pair(
    case: Case, answer: bool | None, claim: Callable[[int, int, bool], str]
) -> Figure | None:
    pre, post, u, v = case.args
    roles = _roles(u, v)
    marks = {node: f"{pre[node]}/{post[node]}" for node in range(len(pre))}
    notes = marks | {node: f"{marks[node]} {role}" for node, role in roles.items()}
    caption = tr("Beside each node are its marks, pre/post.") + " " + claim(u, v, case.answer)
    if answer is not None:
        caption += " " + tr("You answer {answer}.", answer=answer)
    return tree(_children(pre, post), pre.index(1), notes=notes, circled=roles, caption=caption)


def _ends(expected: Sequence[object], answer: Sequence[object] | None) -> Figure | None:
    """Where two lists differ in length, show them around the end of the shorter one."""
    if answer is None or len(answer) == len(expected):
        return None
    shorter, longer = sorted((len(expected), len(answer)))
    places = range(max(0, shorter - MOST_ENTRIES // 2), longer)[:MOST_ENTRIES]
    return grid(
        [row[places.start : places.stop] for row in (expected, answer)],
        row_names=[tr("expected"), tr("yours")],
        col_names=places,
        boxed=[(1, col) for col, place in enumerate(places) if place >= shorter],
        title=tr("The ends of the lists"),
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


def _ancestry(u: int, v: int, holds: bool) -> str:
    if holds:
        return tr("Node {u} is an ancestor of node {v}.", u=u, v=v)
    return tr("Node {u} is not an ancestor of node {v}.", u=u, v=v)


def _position(u: int, v: int, is_left: bool) -> str:
    if is_left:
        return tr("Node {u} is to the left of node {v}.", u=u, v=v)
    return tr("Node {u} is not to the left of node {v}.", u=u, v=v)
