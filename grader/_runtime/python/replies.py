"""What a worker may say. Anything else is refused."""

import sys
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

Text = Annotated[str, Meta(max_length=1000)]
Place = tuple[Text, int, Text]  # File, line, function.
ForbiddenUse = tuple[str, int, str]  # File, line, and a name that is or may be forbidden.


Barrier = Literal[
    "process", "network", "file", "signal", "debugger", "module", "version", "system", "wasm"
]


class Raised(Struct, frozen=True):
    types: Annotated[tuple[Text, ...], Meta(min_length=1, max_length=20)]  # Its own first.
    message: Text
    frames: Annotated[tuple[Place, ...], Meta(max_length=10)]
    name: Text  # What a NameError, AttributeError or ImportError missed.
    asked_for_input: bool
    nearest: Text = ""  # The name that was probably meant.
    barrier: Barrier | None = None  # What a worker lacks, if that may be the cause.
    is_deliberate: bool = False  # A `raise` made it, so its words may mean anything.
    python: tuple[int, int] = sys.version_info[:2]  # WebAssembly has its own.

    @property
    def is_endless_recursion(self) -> bool:
        """Python 3.14 has other words for recursion through C."""
        is_pythons = "maximum recursion" in self.message or self.message.startswith(
            "Stack overflow"
        )
        return is_pythons and "RecursionError" in self.types

    def __str__(self) -> str:
        return f"{self.types[0]}: {self.message}" if self.message else self.types[0]


class Found(Struct, frozen=True):
    found: bool
    place: Place | None = None
    # Given only if the function cannot be called as the task says.
    parameters: Annotated[tuple[Text, ...], Meta(max_length=30)] | None = None
    shadowed: bool = False
    in_class: Text = ""
    others: Annotated[tuple[Text, ...], Meta(max_length=200)] = ()


class Skipped(Struct, frozen=True):
    file: Text
    index: int
    line: int
    names: tuple[Text, ...]


class Loaded(Struct, frozen=True):
    functions: dict[str, Found]
    skipped: tuple[Skipped, ...]
    printed: int
    demos: tuple[tuple[Text, int, int], ...] = ()  # Top-level calls that ran: file, index, line.
    too_new: tuple[tuple[Text, int], ...] = ()  # Lines that the instructor's Python would refuse.


class Analysis(Struct, frozen=True):
    """What the syntax trees show, by graded function. It is sent before any student code runs."""

    relies_on: dict[str, list[tuple[str, int]]] = {}  # Lines not run that touch its data.
    breaches: dict[str, list[ForbiddenUse]] = {}
    doubts: dict[str, list[ForbiddenUse]] = {}
    unreached: list[ForbiddenUse] = []
    fault: str = ""


class Effects(Struct, frozen=True):
    """What a call did besides answering. Values are encoded, and empty if they are not plain."""

    printed: Text = ""
    arguments: dict[int, str] = {}  # Those that it changed.
    globals: Annotated[dict[Text, str], Meta(max_length=20)] = {}
    forbidden: tuple[Text, int, Text] | None = None  # A method that it used: see `ForbiddenUse`.
    so_far: tuple[Annotated[int, Meta(ge=0)], str] | None = None
    study: dict[str, Any] | None = None  # For an explainer to read.
    states: tuple[tuple[Annotated[int, Meta(ge=0)], str], ...] = ()
