"""What pytest's process says of a file, or of one test."""

from typing import Any

from msgspec import Struct


class Collected(Struct, frozen=True):
    key: str
    name: str
    doc: str
    definition: str
    weight: float | None
    is_hidden: bool
    is_drawn: bool  # Whether Hypothesis makes its inputs.
    may_fail: bool
    seconds: float | None


class Call(Struct, frozen=True):
    module: str
    name: str
    args: str
    answer: str
    raised: str
    properties: tuple[str, ...] | None  # None for a function.


class Findings(Struct, frozen=True):
    """Only a build asks for these."""

    opened: tuple[str, ...] = ()
    exports: dict[str, tuple[str, ...]] = {}  # Of each module that is imported so far.
    programs: tuple[str, ...] = ()
    asked: tuple[str, ...] = ()
    characters: int = 0
    longest: int = 0
    comparisons: tuple[tuple[str, int, str], ...] = ()
    given_state: dict[str, int] = {}
    calls: tuple[Call, ...] = ()


class Report(Struct, frozen=True):
    cause: str = ""  # Empty if all went well.
    name: str = ""  # Of the function or class that the cause is about.
    has_ended: bool = False  # Whether the process has.
    exception: str = ""  # What the test's own code raised, if that is no failed assertion.
    message: str = ""
    place: tuple[str, int] | None = None
    statement: str = ""
    script: str = ""
    is_abridged: bool = False
    with_earlier: tuple[str, bool] = ("", False)  # The same, with the steps of earlier tests.
    expected: str = ""
    got: str = ""
    values: tuple[str, str] | None = None  # Those two, encoded, if they are plain data.
    printed: str = ""
    score: float | None = None  # That the test gave itself.
    used: tuple[str, ...] = ()  # The student's top-level names.
    messages: int = 0
    has_passed_values: bool = False  # To the student's code.
    tests: tuple[Collected, ...] = ()
    findings: Findings = Findings()
    # These two are as the worker gave them.
    raised: Any = None
    forbidden: Any = None
