"""What a worker may say of a study. The student's code could forge it, so it has bounds."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, ValidationError, convert

from grader.provisional.kinds import Observation

Text = Annotated[str, Meta(max_length=1000)]


class TracedCall(Struct, frozen=True, array_like=True):
    depth: Annotated[int, Meta(ge=0)]
    name: Text
    args: tuple[tuple[Text, Text], ...]
    result: Text | None  # None if it never returned.


class Trace(Struct, frozen=True):
    steps: int
    facts: tuple[tuple[Text, Text, int, Text], ...] = ()  # Kind, file, line and detail.
    calls: Annotated[tuple[TracedCall, ...], Meta(max_length=1000)] = ()
    has_more_calls: bool = False
    iterator: Text = ""  # The type of the answer, if that was read by iterating over it.
    # Each has its line, rank and kind, any other graded function that it is in, and its file.
    edits: Annotated[tuple[tuple[int, float, Text, Text, Text], ...], Meta(max_length=8000)] = ()
    size: int = 0  # Of the code that ran, in nodes of its syntax tree.


Cost = Literal["loop", "call", "shift", "search", "build", "walk", "yield"]
Count = Annotated[int, Meta(ge=0, le=10**18)]


class Counts(Struct, frozen=True):
    steps: Count
    finished: bool
    # Each has its file, line, kind, text, times and steps.
    hottest: tuple[tuple[Text, int, Cost, Text, Count, Count], ...]


class Findings(Struct, frozen=True):
    trace: Trace | None = None
    counts: Counts | None = None
    patch: tuple[str, str, str] | None = None  # The file; the edited statement before and after.


def findings_in(seen: Observation) -> Findings:
    try:
        return convert(seen.evidence or {}, Findings)
    except ValidationError:
        return Findings()
