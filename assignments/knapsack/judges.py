"""The rules for answers that have many right forms."""

from grader import Case, Wrong
from grader.translation import tr


def best_selection(case: Case, chosen: list[int]) -> None:
    """Accept any distinct items that fit and are worth as much as the model's."""
    values, weights, capacity = case.args
    seen = set()
    for item in chosen:
        if not 0 <= item < len(values):
            raise Wrong(
                tr(
                    "{item} is not the index of an item: the items are 0 to {last}",
                    item=item,
                    last=len(values) - 1,
                )
                if values
                else tr("{item} is not the index of an item: there are no items", item=item)
            )
        if item in seen:
            raise Wrong(tr("you take item {item} more than once", item=item))
        seen.add(item)
    if (weight := _total(weights, chosen)) > capacity:
        raise Wrong(
            tr(
                "your items weigh {weight}, but the capacity is {capacity}",
                weight=weight,
                capacity=capacity,
            )
        )
    if (value := _total(values, chosen)) < (best := _total(values, case.answer)):
        raise Wrong(
            tr("your items are worth {value}, but {best} is possible", value=value, best=best)
        )


def overfull(case: Case, value: object) -> None:
    """Recognise three items by their indices, their weight or the room that they leave.

    They are not next to each other, as a running total of the weights would also give those.
    """
    _, weights, capacity = case.args
    for chosen in [0, 1, 3], [0, 2, 3]:
        flags = [int(item in chosen) for item in range(len(weights))]
        if value in (chosen, flags, _total(weights, chosen), capacity - _total(weights, chosen)):
            raise Wrong(
                tr(
                    "That stands for the items {chosen}. The first two already weigh {weight}, "
                    "and the capacity is {capacity}, so a pruned search stops at those.",
                    chosen=chosen,
                    weight=_total(weights, chosen[:2]),
                    capacity=capacity,
                )
            )


def _total(amounts: list[int], items: list[int]) -> int:
    return sum(amounts[item] for item in items)
