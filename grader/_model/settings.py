"""The keys of assignment.yaml, and of a course's file that extends an assignment."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Positive = Annotated[float, Meta(gt=0, le=1_000_000)]
Points = Annotated[float, Meta(ge=0, le=1_000_000)]
Percent = Annotated[float, Meta(ge=0, le=100)]


class Limits(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    seconds: Positive = 3  # CPU time of a check that names none.
    load_seconds: Positive = 2  # CPU time of one top-level statement.
    time_scale: Positive = 1  # Multiplies every time limit.
    memory_mb: Annotated[int, Meta(ge=64, le=1_000_000)] = 512


class Compiler(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    version: int | str = ""
    flags: str | tuple[str, ...] = ()


class Settings(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    schema: Literal[1] = 1
    name: str = ""
    title: str = ""
    points: dict[str, Points] = {}  # By function, or by check id.
    functions: tuple[str, ...] = ()  # Those that are graded; empty for all.
    hidden: tuple[str, ...] = ()  # Functions, or check ids.
    limits: Limits = Limits()
    allowed_packages: tuple[str, ...] = ()
    sandbox: Literal["native", "wasm"] | None = None  # By default, native where that confines.
    forbidden: tuple[str, ...] = ()
    language: str = "en"  # Of handouts, feedback and pages.
    suggest_edits: bool = True  # Whether to point at a line that one edit repairs.
    near_miss: Percent = 0  # Of the lost points of a function that one edit repairs.
    # The languages allowed, or each with the factor for its time. By default, a program may be in
    # any, and a function or a class only in Python.
    languages: tuple[str, ...] | dict[str, Positive] = ()
    compilers: dict[str, Compiler] = {}  # By language.
    public_validator: bool = False  # Whether a kit may hold a package's validator.

    @property
    def time_factors(self) -> dict[str, float]:
        """By each language that is named, in lower case."""
        if isinstance(self.languages, dict):
            return {name.lower(): factor for name, factor in self.languages.items()}
        return dict.fromkeys(map(str.lower, self.languages), 1)

    @property
    def allows_python(self) -> bool:
        return not self.languages or "python" in self.time_factors


class Late(Struct, frozen=True, forbid_unknown_fields=True):
    percent_per_day: Percent = 0  # Of the maximum score, for each day or part of one.
    max_percent: Percent = 100
    grace_minutes: Annotated[int, Meta(ge=0, le=1_000_000)] = 0

    @property
    def costs_points(self) -> bool:
        return bool(self.percent_per_day and self.max_percent)


class Level(Struct, frozen=True, forbid_unknown_fields=True):
    points: Points
    description: Annotated[str, Meta(max_length=2000)] = ""


class Rubric(Struct, frozen=True, forbid_unknown_fields=True):
    levels: dict[str, Points | Level]


class Course(Settings, frozen=True, kw_only=True):
    """Whatever a course's file gives replaces the assignment's own setting."""

    extends: str
    seed: int | None = None  # The second seed. Unlike assignment.yaml, this file is private.
    due: str = ""  # Read by `_classroom.policy.times`, which refuses what is ambiguous.
    timezone: str = ""
    date_order: str = ""  # Of dates in numbers, here and in tables: DMY, MDY or YMD.
    branch: str = ""  # Or tag: what is graded in a clone.
    late: Late | None = None
    # Items marked by hand, with points on top of the checks'.
    manual: dict[str, Positive | Rubric] = {}
    markers: tuple[str, ...] | dict[str, str | tuple[str, ...]] = ()  # Or each with their items.
    attempts: Literal["last", "best"] = "last"  # Which counts, of several batches.
    # Inputs of `grader grade`, relative to this file.
    submissions: str | tuple[str, ...] = ()
    roster: str | tuple[str, ...] = ()
    adjustments: str | tuple[str, ...] = ()
    gradebook: str = ""
    column: str | int = ""
