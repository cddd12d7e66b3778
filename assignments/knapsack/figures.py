"""The items of a counterexample, by weight, against the capacity."""

from collections.abc import Collection

from grader import Case, Figure
from grader.figures import bars, counts, side_by_side

Rows = dict[str, list[tuple[str, int]]]

MOST_ITEMS = 40


def best_value(case: Case, answer: int | None) -> Figure | None:
    """`case.facts` is a best selection. It is drawn alone if the items are too many."""
    values, weights, _ = case.args
    items = {
        f"Item {item}: worth {value}, weighs {weight}": [(f"item {item}", weight)]
        for item, (value, weight) in enumerate(zip(values, weights, strict=True))
    }
    best = _selection(case, "Best", case.facts)
    return side_by_side(
        counts(case.answer, answer, title="By value"),
        _by_weight(case, items | best) or _by_weight(case, best),
        caption="A best selection is laid end to end, against the capacity.",
    )


def best_items(case: Case, answer: list[int] | None) -> Figure | None:
    values, weights, capacity = case.args
    best = _selection(case, "Best", case.answer)
    if answer is None or len(answer) > MOST_ITEMS:
        caption = "This is a best selection. Your code gave none that can be drawn."
        return side_by_side(_by_weight(case, best), caption=caption)
    real = [item for item in answer if 0 <= item < len(values)]
    yours = _selection(case, "Yours", real)
    worth = None
    if len(real) < len(answer):
        caption = "Your list has a number that is no item's index. Indices count from 0."
    elif len(set(real)) < len(real):
        caption = "You take an item more than once."
    elif sum(weights[item] for item in real) > capacity:
        caption = "Your items pass the line, so they do not fit."
    else:
        caption = "Your items fit. Compare what they are worth."
        totals = (sum(values[item] for item in items) for items in (case.answer, real))
        worth = counts(*totals, title="By value")
    return side_by_side(worth, _by_weight(case, yours | best, boxed=yours), caption=caption)


def decision_nodes(case: Case, answer: int | None) -> Figure | None:
    weights, _ = case.args
    rows = {
        f"Item {i}: weighs {weight}": [(f"item {i}", weight)] for i, weight in enumerate(weights)
    }
    caption = "Items fit if together they do not pass the capacity."
    nodes = counts(case.answer, answer, title="Nodes, with the root")
    return side_by_side(nodes, _by_weight(case, rows), caption=caption)


subset_nodes = decision_nodes


def _selection(case: Case, whose: str, items: list[int]) -> Rows:
    values, weights, _ = case.args
    value, weight = sum(values[i] for i in items), sum(weights[i] for i in items)
    name = f"{whose}: worth {value}, weight {weight}" if items else f"{whose}: no items"
    return {name: [(f"item {i}", weights[i]) for i in items]}


def _by_weight(case: Case, rows: Rows, boxed: Collection[str] = ()) -> Figure | None:
    capacity = case.args[-1]
    return bars(rows, limit=(f"capacity {capacity}", capacity), boxed=boxed, title="By weight")
