"""The items of a counterexample, by weight, against the capacity."""

from collections.abc import Collection

from grader import Case, Figure
from grader.figures import bars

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
    caption = "Each item's weight, and then a best selection, laid end to end."
    return _draw(case, items | best, caption) or _draw(case, best, "A best selection, by weight.")


def best_items(case: Case, answer: list[int] | None) -> Figure | None:
    values, _, _ = case.args
    drawable = answer is not None and len(answer) <= MOST_ITEMS
    exists = drawable and all(0 <= item < len(values) for item in answer or ())
    yours = _selection(case, "Yours", answer or []) if exists else {}
    rows = yours | _selection(case, "Best", case.answer)
    return _draw(case, rows, "The chosen items, laid end to end by weight.", boxed=yours)


def decision_nodes(case: Case, answer: int | None) -> Figure | None:
    weights, _ = case.args
    rows = {
        f"Item {i}: weighs {weight}": [(f"item {i}", weight)] for i, weight in enumerate(weights)
    }
    caption = "Each bar is an item's weight. Items fit if together they do not pass the line."
    return _draw(case, rows, caption)


subset_nodes = decision_nodes


def _selection(case: Case, whose: str, items: list[int]) -> Rows:
    values, weights, _ = case.args
    value, weight = sum(values[i] for i in items), sum(weights[i] for i in items)
    name = f"{whose}: worth {value}, weight {weight}" if items else f"{whose}: no items"
    return {name: [(f"item {i}", weights[i]) for i in items]}


def _draw(case: Case, rows: Rows, caption: str, boxed: Collection[str] = ()) -> Figure | None:
    capacity = case.args[-1]
    return bars(rows, limit=(f"capacity {capacity}", capacity), boxed=boxed, caption=caption)
