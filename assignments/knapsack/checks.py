"""What each function is checked on."""

from grader import Check, Efficiency, Function

from . import inputs, judges, large_inputs, solution
from .inputs import every_knapsack, knapsacks, without_values

# Listing every subset of 12 items is right, and may be clumsily written.
SECONDS_FOR_ALL_SUBSETS = 20
ITEM_COUNTS = (4, 6, 8, 10, 12)

PRUNE = (
    "Few subsets fit here, so decide one item at a time, and take it only if it still fits. Both "
    "listing every subset and a table with a place for each capacity are far larger than that "
    "search."
)

selection_checks = [
    Check(
        "small",
        "Finds the best among a few items",
        examples=[([10, 40, 30, 50], [5, 4, 6, 3], 10), ([7, 5, 5], [4, 3, 3], 6)],
        sweep=[
            *every_knapsack((1, 2), values=(1, 2, 3), weights=(1, 2, 3)),
            *every_knapsack((3,), values=(1, 2, 3), weights=(1, 2)),
        ],
    ),
    Check(
        "edges",
        "Copes with no items, no room, room to spare and worthless items",
        sweep=list(inputs.edge_cases()),
    ),
    Check(
        "zero_weights",
        "Copes with items that weigh nothing",
        sweep=list(inputs.tiny_with_zero_weights()),
        draws=knapsacks(most=6, lightest=0),
        count=30,
        generate=inputs.with_zero_weights,
        seconds=8,
    ),
    Check(
        "close_calls",
        "Finds the best among ties, exact fits and near misses",
        draws=knapsacks(most=8),
        count=50,
        generate=inputs.close_calls,
        seconds=12,
    ),
    Check(
        "largest",
        "Finds the best among up to 12 items, with the largest numbers",
        examples=inputs.EXTREMES,
        draws=knapsacks(most=inputs.MAX_ITEMS),
        count=20,
        generate=inputs.largest,
        seconds=SECONDS_FOR_ALL_SUBSETS,
    ),
    Efficiency(
        "thirty_items",
        "Is quick on about 30 items with huge weights",
        generate=large_inputs.thirty_items,
        seconds=2,
        languages={"java": {"seconds": 0.3}},  # Java lists all 2^32 subsets in a few seconds.
        family=large_inputs.only_pairs_fit,
        sizes=ITEM_COUNTS,
        advice=PRUNE,
        dead_end=(large_inputs.NO_TWO_FIT, judges.overfull),
    ),
    Efficiency(
        "forty_items",
        "Is quick on up to 40 items, with up to 20,000 subsets that fit",
        generate=large_inputs.forty_items,
        seconds=15,
        languages={"java": {"seconds": 3}},
        family=large_inputs.only_pairs_fit,
        sizes=ITEM_COUNTS,
        advice=PRUNE,
        dead_end=(large_inputs.NO_TWO_FIT, judges.overfull),
    ),
]

counting_checks = [
    Check(
        "small",
        "Counts the nodes for a few items",
        examples=[([2, 3, 4], 5), ([5, 4, 6, 3], 10)],
        sweep=[*map(without_values, every_knapsack((1, 2, 3, 4), values=(1,), weights=(1, 2, 3)))],
    ),
    Check(
        "edges",
        "Copes with no items, no room and room to spare",
        sweep=[*map(without_values, inputs.edge_cases())],
    ),
    Check(
        "zero_weights",
        "Copes with items that weigh nothing",
        sweep=[*map(without_values, inputs.tiny_with_zero_weights())],
        draws=knapsacks(most=6, lightest=0).map(without_values),
        count=20,
        generate=lambda random: map(without_values, inputs.with_zero_weights(random)),
        seconds=8,
    ),
    Check(
        "largest",
        "Counts the nodes for up to 12 items, with the largest numbers",
        examples=[*map(without_values, inputs.EXTREMES)],
        draws=knapsacks(most=inputs.MAX_ITEMS).map(without_values),
        count=40,
        generate=lambda random: map(without_values, inputs.largest(random)),
        seconds=SECONDS_FOR_ALL_SUBSETS,
    ),
]

functions = [
    Function(solution.best_value, selection_checks, facts=solution.best_items),
    Function(solution.best_items, selection_checks, judge=judges.best_selection, any_order=True),
    Function(solution.decision_nodes, counting_checks),
    Function(solution.subset_nodes, counting_checks),
]
