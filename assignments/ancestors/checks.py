"""What each function is checked on."""

from grader import Check, Efficiency, Function
from grader.strategies import rooted_trees

from . import divisibility, judges, large_inputs, solution, trees
from .trees import one_at_a_time, with_every_pair, with_telling_pairs

SIZES = (32, 64, 128, 256, 512)  # Of the tree and the queries, or of both lists of numbers.
ANY_LABELS = "Copes with any root, and with children in any order"

MARK_ONCE = (
    "Walk the tree once, to give each node its pre and post marks, and answer each query by "
    "comparing those. No query should walk the tree, and the walk should not copy or search a "
    "list at each node."
)
PRECOMPUTE = (
    "Work out the least common multiple of the divisors once, before you look at the numbers. "
    "Each number then needs a single division."
)

mark_checks = [
    Check("small", "Marks small trees of every shape", sweep=list(trees.every_shape(6))),
    Check(
        "labels",
        ANY_LABELS,
        examples=[trees.HANDOUT_TREE],
        sweep=list(trees.every_labelling(4)),
        draws=rooted_trees(),
        count=60,
    ),
    Check("largest", "Marks deep and wide trees of up to 60 nodes", generate=trees.largest),
]

question_checks = [
    Check(
        "small",
        "Is right about every pair of nodes in small trees",
        sweep=list(one_at_a_time(with_every_pair(trees.every_shape(5)))),
    ),
    Check(
        "labels",
        ANY_LABELS,
        examples=list(one_at_a_time(with_every_pair([trees.HANDOUT_TREE]))),
        sweep=list(one_at_a_time(with_every_pair(trees.every_labelling(3)))),
        draws=trees.questions,
        count=60,
        generate=lambda random: one_at_a_time(with_telling_pairs(random, trees.medium(random), 3)),
    ),
    Check(
        "largest",
        "Is right about near and distant nodes in trees of up to 60",
        generate=lambda random: one_at_a_time(with_telling_pairs(random, trees.largest(random), 2)),
        seconds=6,
    ),
]

query_checks = [
    Check(
        "small",
        "Is right about every pair of nodes in small trees",
        sweep=[
            *((*tree, [pair]) for tree in trees.every_shape(4) for pair in trees.every_pair(tree)),
            *with_every_pair(trees.every_shape(6)),
        ],
    ),
    Check(
        "labels",
        ANY_LABELS,
        examples=list(with_every_pair([trees.HANDOUT_TREE])),
        sweep=list(with_every_pair(trees.every_labelling(4))),
        draws=trees.batches(min_queries=1, max_queries=8),
        count=40,
        generate=lambda random: with_every_pair(trees.medium(random)),
    ),
    Check(
        "batches",
        "Answers each query in its place, even with repeated queries, or none",
        draws=trees.batches(max_queries=8),
        count=20,
        generate=trees.odd_batches,
    ),
    Check(
        "largest",
        "Is right about near and distant nodes in trees of up to 60",
        generate=trees.largest_batches,
        seconds=10,
    ),
    Efficiency(
        "deep",
        "Is quick on very deep trees",
        generate=large_inputs.deep,
        seconds=4,
        family=large_inputs.comb,
        sizes=SIZES,
        advice=MARK_ONCE,
    ),
    Efficiency(
        "wide",
        "Is quick on wide and bushy trees",
        generate=large_inputs.wide,
        seconds=1,
        family=lambda size, _: large_inputs.star(size, size - 1),
        sizes=SIZES,
        advice=MARK_ONCE,
    ),
]

division_checks = [
    Check(
        "small",
        "Tests numbers against one or two small divisors",
        examples=[([4, 6], [12, 18, 8])],
        sweep=list(divisibility.every_small_case()),
    ),
    Check(
        "edges",
        "Copes with empty lists, ones, repeats, zero and negative numbers",
        sweep=list(divisibility.every_edge_case()),
    ),
    Check(
        "shared_factors",
        "Copes with up to 8 divisors that have factors in common",
        draws=divisibility.near_multiples,
        count=60,
        generate=divisibility.shared_factors,
    ),
    Check(
        "huge",
        "Is exact for divisors up to a billion, and numbers of up to 1,000 digits",
        generate=divisibility.huge,
        seconds=6,
    ),
    Efficiency(
        "many",
        "Is quick on many divisors and many numbers",
        generate=large_inputs.many_divisions,
        seconds=1.5,
        family=lambda size, random: large_inputs.divisions(random, size, size),
        sizes=SIZES,
        advice=PRECOMPUTE,
    ),
]

functions = [
    Function(solution.pre_marks, mark_checks, judge=judges.one_mark_each, one_answer=True),
    Function(solution.post_marks, mark_checks, judge=judges.one_mark_each, one_answer=True),
    Function(solution.is_ancestor, question_checks),
    Function(solution.is_left_of, question_checks),
    Function(
        solution.ancestor_queries, query_checks, judge=judges.each_query_answered, one_answer=True
    ),
    Function(
        solution.divisible_by_all,
        division_checks,
        judge=judges.each_number_answered,
        one_answer=True,
    ),
]
