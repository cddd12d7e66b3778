"""The items of a counterexample, by weight, against the capacity."""

from collections.abc import Collection

from grader import Case, Figure
from grader.figures import bars, counts, grid, side_by_side
from grader.translation import tr

Rows = dict[str, list[tuple[str, int]]]

MOST_ITEMS = 40
MOST_ENTRIES = 6


def best_value(case: Case, answer: int | None) -> Figure | None:
    """`case.facts` is a best selection. It is drawn alone if the items are too many."""
    values, weights, _ = case.args
    items: Rows = {}
    for i, (value, weight) in enumerate(zip(values, weights, strict=True)):
        name = tr("Item {item}: worth {value}, weighs {weight}", item=i, value=value, weight=weight)
        items[name] = _parts(case, [i])
    best = _best(case, case.facts)
    return side_by_side(
        counts(case.answer, answer, title=tr("By value")),
        _by_weight(case, items | best) or _by_weight(case, best),
        caption=tr("A best selection is laid end to end, against the capacity."),
    )


def best_items(case: Case, answer: list[int] | None) -> Figure | None:
    values, weights, capacity = case.args
    best = _best(case, case.answer)
    if answer is None or len(answer) > MOST_ITEMS:
        return side_by_side(_by_weight(case, best), caption=tr("This is a best selection."))
    real = [item for item in answer if 0 <= item < len(values)]
    if len(real) < len(answer):
        caption = tr("Your list has a number that is no item's index. Indices count from 0.")
        return side_by_side(_indices(answer, len(values)), _by_weight(case, best), caption=caption)
    yours = _yours(case, real)
    worth = None
    if len(set(real)) < len(real):
        caption = tr("You take an item more than once.")
    elif sum(weights[item] for item in real) > capacity:
        caption = tr("Your items pass the line, so they do not fit.")
    else:
        caption = tr("Your items fit. Compare what they are worth.")
        totals = (sum(values[item] for item in items) for items in (case.answer, real))
        worth = counts(*totals, title=tr("By value"))
    return side_by_side(worth, _by_weight(case, yours | best, boxed=yours), caption=caption)


def decision_nodes(case: Case, answer: int | None) -> Figure | None:
    weights, _ = case.args
    rows = {
        tr("Item {item}: weighs {weight}", item=i, weight=weight): _parts(case, [i])
        for i, weight in enumerate(weights)
    }
    caption = tr("Items fit if together they do not pass the capacity.")
    nodes = counts(case.answer, answer, title=tr("Nodes, with the root"))
    return side_by_side(nodes, _by_weight(case, rows), caption=caption)


subset_nodes = decision_nodes


def _indices(answer: list[int], count: int) -> Figure | None:
    """Such a list has no weight, so show its numbers, as far as the first that is no index."""
    first = next(place for place, item in enumerate(answer) if not 0 <= item < count)
    places = range(max(0, first + 1 - MOST_ENTRIES), len(answer))[:MOST_ENTRIES]
    return grid(
        [[answer[place] for place in places]],
        row_names=[tr("yours")],
        col_names=places,
        boxed=[(0, col) for col, place in enumerate(places) if not 0 <= answer[place] < count],
        title=tr("Items: 0 to {last}", last=count - 1) if count else tr("There are no items"),
    )


def _best(case: Case, items: list[int]) -> Rows:
    name = tr("Best: worth {value}, weight {weight}", **_totals(case, items))
    return {name if items else tr("Best: no items"): _parts(case, items)}


def _yours(case: Case, items: list[int]) -> Rows:
    name = tr("Yours: worth {value}, weight {weight}", **_totals(case, items))
    return {name if items else tr("Yours: no items"): _parts(case, items)}


def _totals(case: Case, items: list[int]) -> dict[str, int]:
    values, weights, _ = case.args
    return {"value": sum(values[i] for i in items), "weight": sum(weights[i] for i in items)}


def _parts(case: Case, items: list[int]) -> list[tuple[str, int]]:
    weights = case.args[-2]
    return [(tr("item {item}", item=i), weights[i]) for i in items]


def _by_weight(case: Case, rows: Rows, boxed: Collection[str] = ()) -> Figure | None:
    capacity = case.args[-1]
    label = tr("capacity {capacity}", capacity=capacity)
    return bars(rows, limit=(label, capacity), boxed=boxed, title=tr("By weight"))
