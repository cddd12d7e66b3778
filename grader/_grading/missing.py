"""Saying why a graded function cannot be called."""

from difflib import get_close_matches

from .._result import Diagnosis
from .._worker.messages import Lookup
from .trial import Trial


def why_missing(trial: Trial, lookup: Lookup, flags: list[str]) -> tuple[str, Diagnosis | None]:
    function, runner = trial.function, trial.runner
    name, wanted = function.name, f"{function.name}({', '.join(function.parameters)})"
    if lookup.parameters is not None:
        return (
            f"yours is {name}({', '.join(lookup.parameters)}), but it is called as {wanted}",
            None,
        )
    if lookup.shadowed:
        return f"{name} is not a function: a top-level line gives that name another value", None
    if lookup.in_class:
        hint = f"Move {name} out of the class to the top level of the file, without `self`."
        return f"{name} is inside the class {lookup.in_class}", Diagnosis(
            "wrapped_in_a_class", hint
        )
    if origin := runner.origin_of(name):
        flags.append(f"{name} is missing because {origin}")
        return origin, None
    spare = {
        other.lower(): other for other in lookup.others if other not in runner.loaded.functions
    }
    nearest = get_close_matches(name.lower(), spare, n=1, cutoff=0.7)
    advice = f"; did you mean to call {spare[nearest[0]]} that?" if nearest else ""
    return f"there is no top-level function {wanted}{advice}", None
