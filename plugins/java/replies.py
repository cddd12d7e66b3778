"""What a worker says of a case besides its answer, and what that means. Nothing vouches for it."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Annotated, Literal

from msgspec import Meta, Struct

from grader.provisional.kinds import THROWN, CaseError, StoredCase, StoredClass
from grader.translation import tr

from ..programs.building import Plan
from ..programs.crashes import crash_in
from .names import EXCEPTIONS, exceptions_for

Text = Annotated[str, Meta(max_length=1_000)]
Count = Annotated[int, Meta(ge=0)]
Names = Annotated[tuple[Text, ...], Meta(min_length=1, max_length=100)]
Trace = Annotated[str, Meta(max_length=100_000)]
Refused = tuple[Literal["lacking", "misfit", "not_plain", "too_large"], Text, Text]

_LONGEST_LINE = 1_000


class Effects(Struct, frozen=True):
    printed: Text = ""
    arguments: dict[int, str] = {}  # Those that it changed.
    so_far: tuple[Count, str] | None = None
    states: tuple[tuple[Count, str], ...] = ()
    thrown: tuple[Names, Text, Trace] | None = None  # Its classes, its message and its frames.
    refusal: Refused | None = None  # Why, a class, and a member or a value.


def error_of(plan: Plan, case: StoredCase, names: Names, message: str, trace: str) -> CaseError:
    cause = ": ".join(filter(None, [names[0], " ".join(message.split())]))
    lines = f"Caused by: {cause}{trace}".split("\n")
    crash = crash_in(plan, "\n".join(line[:_LONGEST_LINE] for line in lines))
    # Under Python's names too, a mistake is the same one in both languages.
    stored = (*EXCEPTIONS, case.raised.partition(":")[0])
    types = (*(name for name in stored if name and {*exceptions_for(name)} & {*names}), *names)
    reason, last = tr("threw {exception}", exception=crash.cause), crash.frames[-1:]
    if is_stub := any("throw new UnsupportedOperationException" in frame.code for frame in last):
        reason = tr("is not written yet: it threw UnsupportedOperationException")
    return CaseError(
        "error",
        reason,
        ("NotImplementedError", *types) if is_stub else types,
        crash.frames,
        is_ordinary=not is_stub,
        doubtful=_may_be_ours(names, has_frames=bool(trace)),
        exception=names[0],
        message=message,
        meaning=crash.meaning,
    )


def _may_be_ours(names: Sequence[str], *, has_frames: bool) -> bool:
    """The sandbox refuses files, processes and the network, and reflection has its limits."""
    doubts = {"IOException", "UncheckedIOException", "ReflectiveOperationException", "LinkageError"}
    return bool(doubts & {*names}) or not (has_frames or "RuntimeException" in names)


def with_stored_names(function: StoredClass, results: str, expected: str) -> str:
    """Give each exception among the results the model's name for it, if it counts as that."""
    if THROWN not in results:
        return results
    wanted = json.loads(expected or "[]")

    def renamed(number: int, names: list[str], message: str) -> str:
        own = wanted[number] if number < len(wanted) else None
        name = own.get("x", "").partition(":")[0] if isinstance(own, dict) else ""
        name = name if name and {*exceptions_for(name)} & {*names} else names[0]
        return f"{name}: {message}" if function.messages else name

    return with_each_thrown(results, renamed)


def with_each_thrown(results: str, renamed: Callable[[int, list[str], str], str]) -> str:
    """`renamed` gets the number of a step, the classes of what it threw, and the message."""
    with suppress(ValueError, TypeError, AttributeError, RecursionError):
        read = json.loads(results)
        for number, result in enumerate(read):
            if isinstance(result, dict) and "x" in result:
                names, _, message = result["x"].partition(": ")
                result["x"] = renamed(number, names.split(" "), message)
        return json.dumps(read, separators=(",", ":"))
    return results
