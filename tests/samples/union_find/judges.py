from grader import Wrong


def any_representative(case, results):
    named = {}  # The model's representative of each set, to the student's.
    for (method, *args), yours, models in zip(case.args[0], results, case.answer):
        if method == "union":
            named = {}
        elif method == "find":
            if named.setdefault(models, yours) != yours or [*named.values()].count(yours) > 1:
                raise Wrong(f"find({args[0]}) must agree with the items of its set, and no others")
        elif yours != models:
            raise Wrong(f"{method} is {yours}, expected {models}")
