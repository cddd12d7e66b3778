"""Facts from following the smallest failing call, which need no work by the author."""

from contextlib import suppress

from grader import Pointer
from grader.provisional.kinds import (
    Failure,
    NotPlain,
    PythonCode,
    Shape,
    StoredTask,
    Thrown,
    decode_untrusted,
)
from grader.translation import phrase, tr

from .studies import Trace

_IN_PLACE = ("sort", "reverse", "append", "extend", "insert", "remove", "add", "update", "print")
_SENTENCES = {
    "prints": phrase(
        "This line prints, and the function then returns nothing. Should it return instead?"
    ),
    "changes": phrase("This line changes the argument, which the caller still holds."),
    "falls_off": phrase(
        "On this input, `{detail}` ends without meeting a `return`, so it gives None."
    ),
    "drops_result": phrase(
        "What this call of `{detail}` returns is thrown away, so None comes back."
    ),
    "returns_none": phrase("On this input, this `return` gives None."),
    "returns": phrase(
        "What this `return` gives, of type `{detail}`, does not have the form that is asked for."
    ),
    "raises": phrase("On this input, this line raises {detail}."),
    "in_place": phrase("`{detail}` returns None, and so does this line."),
    "endless_loop": phrase("On this input, this loop never ends: each round starts with {detail}."),
    "same_state": phrase("On this input, this loop never ends: it comes back to the same values."),
    "long_loop": phrase(
        "On this small input, this loop still runs after {steps:,} steps. Can it end?"
    ),
    "same_call": phrase("The recursion never ends: `{detail}` leads to the very same call again."),
    "endless_recursion": phrase(
        "Does this recursion reach a base case? Over hundreds of calls, {detail}"
    ),
    "bare_recursion": phrase(
        "This recursion is hundreds of calls deep. Does it reach a base case?"
    ),
}
ENDLESS = ("endless_loop", "same_state", "same_call")
GUESSES = ("long_loop", "returns_none", "falls_off")  # True, but often beside the point.
TOO_DEEP = ("same_call", "endless_recursion", "bare_recursion")


def fact_about(
    code: PythonCode,
    function: StoredTask,
    failure: Failure,
    trace: Trace,
    *,
    is_small: bool,
    is_misshapen: bool,
) -> Pointer | None:
    """Choose the fact that bears on this failure, if one does."""
    found = {kind: (file, line, detail) for kind, file, line, detail in trace.facts}
    seen = failure.seen
    wanted = ["same_call", "endless_loop"]
    if is_small or (seen.error and "RecursionError" in seen.error.types):
        wanted += ["endless_recursion", "long_loop"]
    if failure.verdict.status not in ("timeout", "memory") and not seen.error:
        wanted = []
    if failure.verdict.part == "arguments":
        wanted = ["changes"]
    elif _gave_none(failure, function.has_steps):
        wanted = ["drops_result", "falls_off", "returns_none"]
        if "falls_off" in found:
            wanted.insert(0, "prints")
    elif "raises" in found and _last_thrown(failure) == found["raises"][2]:
        wanted = ["raises"]
    elif is_misshapen:
        wanted = ["returns"]
    for kind in (kind for kind in wanted if kind in found):
        file, line, detail = found[kind]
        if frame := code.frame(file, line):
            if (kind := _refined(kind, detail)) == "returns_none" and _allows_none(function.shape):
                return None  # It is how the code says that there is no answer, and is meant.
            return Pointer(kind, tr(_SENTENCES[kind], detail=detail, steps=trace.steps - 1), frame)
    return None


def _gave_none(failure: Failure, has_steps: bool) -> bool:
    """A None inside an answer need not have come from any function."""
    difference = failure.verdict.difference
    is_a_result = len(failure.trail) <= has_steps  # A script's trail starts with its step.
    return failure.seen.answer == "null" or bool(difference and difference.is_none and is_a_result)


def _last_thrown(failure: Failure) -> str:
    """A script's results hold the exceptions that its task knows of, with no traceback."""
    with suppress(NotPlain, LookupError, TypeError):
        result = decode_untrusted(failure.seen.answer or "null")[failure.trail[0]]
        return result.name if type(result) is Thrown else ""
    return ""


def _refined(kind: str, detail: str) -> str:
    if kind == "returns_none" and detail in _IN_PLACE:
        return "in_place"
    if not detail:
        return {"endless_loop": "same_state", "endless_recursion": "bare_recursion"}.get(kind, kind)
    return kind


def _allows_none(shape: Shape) -> bool:
    return shape.kind == "None" or (shape.kind == "union" and any(map(_allows_none, shape.parts)))
