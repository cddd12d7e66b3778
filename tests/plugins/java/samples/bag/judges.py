from itertools import permutations
from grader import Wrong, expect_odds

def any_item(case, results):
    held = []
    for (method, *args), yours, models in zip(case.args[0], results, case.answer):
        held += args
        if method == "iterator" and sorted(yours) != sorted(held):
            raise Wrong(f"gave {yours}, but the queue holds {sorted(held)}")
        if method == "dequeue" and models is not None:
            if yours not in held:
                raise Wrong(f"returned {yours}, which is not in the queue")
            held.remove(yours)

def every_order_alike(case, runs):
    expect_odds([run[3:] if run[4:] else run[3] for run in runs], permutations(range(3)))
