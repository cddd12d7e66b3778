"""The rules for answers that have many right forms."""

from grader import Case, Wrong


def best_selection(case: Case, chosen: list[int]) -> None:
    """Accept any distinct items that fit and are worth as much as the model's."""
    values, weights, capacity = case.args
    seen = set()
    for item in chosen:
        if not 0 <= item < len(values):
            known = f"the items are 0 to {len(values) - 1}" if values else "there are no items"
            raise Wrong(f"{item} is not the index of an item: {known}")
        if item in seen:
            raise Wrong(f"you take item {item} more than once")
        seen.add(item)
    if (weight := _total(weights, chosen)) > capacity:
        raise Wrong(f"your items weigh {weight}, but the capacity is {capacity}")
    if (value := _total(values, chosen)) < (best := _total(values, case.answer)):
        raise Wrong(f"your items are worth {value}, but {best} is possible")


def _total(amounts: list[int], items: list[int]) -> int:
    return sum(amounts[item] for item in items)
