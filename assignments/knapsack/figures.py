"""The items of a counterexample, by weight, against the capacity."""

from grader import Case, Figure
from grader.figures import bars

MOST_ITEMS = 40


def best_value(case: Case, answer: int | None) -> Figure | None:
    values, weights, capacity = case.args
    rows = {
        f"Item {item}: worth {value}, weighs {weight}": [(f"item {item}", weight)]
        for item, (value, weight) in enumerate(zip(values, weights, strict=True))
    }
    caption = f"Each bar is an item's weight. The best items that fit are worth {case.answer}."
    return bars(rows, limit=(f"capacity {capacity}", capacity), caption=caption)


def best_items(case: Case, answer: list[int] | None) -> Figure | None:
    values, weights, capacity = case.args

    def row(whose: str, items: list[int]) -> dict[str, list[tuple[str, int]]]:
        value, weight = sum(values[i] for i in items), sum(weights[i] for i in items)
        name = f"{whose}: worth {value}, weight {weight}" if items else f"{whose}: no items"
        return {name: [(f"item {i}", weights[i]) for i in items]}

    drawable = answer is not None and len(answer) <= MOST_ITEMS
    exists = drawable and all(0 <= item < len(values) for item in answer or ())
    yours = row("Yours", answer or []) if exists else {}
    return bars(
        yours | row("Best", case.answer),
        limit=(f"capacity {capacity}", capacity),
        boxed=yours,
        caption="The chosen items, laid end to end by weight.",
    )


def decision_nodes(case: Case, answer: int | None) -> Figure | None:
    weights, capacity = case.args
    rows = {
        f"Item {i}: weighs {weight}": [(f"item {i}", weight)] for i, weight in enumerate(weights)
    }
    caption = "Each bar is an item's weight. Items fit if together they do not pass the line."
    return bars(rows, limit=(f"capacity {capacity}", capacity), caption=caption)


subset_nodes = decision_nodes
