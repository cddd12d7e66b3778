"""What a worker may say of a study. The student's code could forge it, so it has bounds."""

from collections.abc import Mapping
from contextlib import closing
from typing import Annotated, Literal

from msgspec import Meta, Struct, ValidationError, convert

from grader.provisional.explainers import PythonRuntime
from grader.provisional.kinds import CaseRunner, Observation, StoredCase, StoredPython

_SECONDS = 1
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


Cost = Literal["loop", "call", "shift", "search", "build", "walk", "yield"]
Count = Annotated[int, Meta(ge=0, le=10**18)]


class Site(Struct, frozen=True, array_like=True):
    """A place in the code where steps are counted."""

    file: Text
    line: int
    cost: Cost
    text: Text
    branches_at: int  # Of a recursive call: the line of the loop around it, or else its own.
    times: Count
    entries: Count  # Of a loop: how often it was started.


class Edit(Struct, frozen=True, array_like=True):
    line: int
    rank: float
    kind: Text
    function: Text  # Any other graded one that it is in.
    file: Text


class Counts(Struct, frozen=True):
    steps: Count
    left: int  # Of its limit.
    sites: Annotated[tuple[Site, ...], Meta(max_length=100)]  # The most steps first.

    @property
    def finished(self) -> bool:
        return self.left >= 0


class Findings(Struct, frozen=True):
    trace: Trace | None = None
    counts: Counts | None = None
    values: tuple[tuple[Text, int, Text, Text], ...] = ()  # File, line, variable and JSON.
    edits: Annotated[tuple[Edit, ...], Meta(max_length=10_000)] = ()
    size: int = 0  # Of the student's own work in that patch, in nodes of its syntax tree.
    spent: Count = 0  # The steps of a batch of edits.
    patch: tuple[str, str, str] | None = None  # The file; the edited statement before and after.


def findings_in(seen: Observation) -> Findings:
    try:
        return convert(seen.evidence or {}, Findings)
    except ValidationError:
        return Findings()


def studied(runner: CaseRunner, case: StoredCase, study: Mapping[str, object]) -> Findings:
    """Run one case in a worker of its own."""
    assert isinstance(runner.runtime, PythonRuntime)
    assert isinstance(runner.function, StoredPython)
    with closing(runner.runtime.start()) as worker:
        seen, *_ = worker.run(runner.function, [case], _SECONDS, "probe", study)
    return findings_in(seen)
