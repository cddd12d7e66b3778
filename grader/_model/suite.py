"""A suite: the stored cases of an assignment, which alone decide a score."""

import gzip
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Literal

import msgspec
import yaml
from msgspec import Struct, field
from msgspec.structs import replace

from grader._support.errors import InputError, suggest
from grader._support.files import write_atomically
from grader._support.translation import tr

from .assignment import Assignment
from .program import StoredProgram
from .result import Kind
from .values.shapes import ANY, Shape


class StoredCase(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """Values stay encoded: arguments go to the worker as they are, and most answers match."""

    args: str
    answer: str  # Empty where the model raises.
    swept: bool = False  # Part of a sweep, so that shrinking would find nothing smaller.
    facts: str = "null"
    label: str = ""
    choices: bytes = b""  # How Hypothesis drew it, so that shrinking can start here.
    bounds: tuple[float, ...] = ()  # For quality: the values that earn nothing, and everything.
    comparison: int = 0  # Of a program: an index into its `comparisons`.


class StoredCheck(Struct, frozen=True):
    id: str
    title: str
    kind: Kind
    seconds: float | None
    hidden: bool
    strategy: str  # The first check that draws from the same one; empty if it draws nothing.
    public: tuple[StoredCase, ...]
    fresh: tuple[StoredCase, ...]  # From the second seed.
    methods: tuple[str, ...] = ()  # Of a class: those that its scripts use.
    runs: int = 0  # Of each case, where a judge looks at chance.
    judge: str = ""  # That judge or, for quality, the function that values an answer.
    # Inputs by size, with the model's steps on each. They explain a timeout, and decide no score.
    family: tuple[StoredCase, ...] = ()
    sizes: tuple[int, ...] = ()
    model_steps: tuple[int, ...] = ()
    # A package's own rules of scoring: what it is worth, and the only checks that must pass first.
    points: float | None = None
    requires: tuple[str, ...] | None = None


class KnownMistake(Struct, frozen=True):
    id: str
    hint: str
    fingerprint: tuple[str, ...]  # One mark for each probe; empty where it is right.
    # For each check of chance that it fails: how often it gives each answer to the first case.
    frequencies: dict[str, dict[str, int]] = {}


class StoredFunction(Struct, frozen=True):
    name: str
    parameters: tuple[str, ...] = ()
    starter: str = ""  # Its signature and docstring, for an assignment that has no starter.py.
    shape: Shape = ANY
    judge: str | None = None
    any_order: bool = False
    tolerance: float = 0
    in_place: int | None = None
    keeps_arguments: bool = False
    raises: str | None = None
    checks: tuple[StoredCheck, ...] = ()
    probes: tuple[StoredCase, ...] = ()
    mistakes: tuple[KnownMistake, ...] = ()
    one_answer: bool = False
    # By strategy, smallest first. They explain failures, and decide no score.
    tiny_cases: dict[str, tuple[StoredCase, ...]] = field(default_factory=dict, name="miniatures")
    kind: Literal["function", "class", "program"] = "function"
    reuses_nodes: bool | None = None
    has_oracles: bool = False
    # Of a class, whose one parameter is a script, and whose answer is a list of results.
    methods: dict[str, Shape] = {}  # With the shape of their results.
    properties: tuple[str, ...] = ()  # Those that are read, and not called.
    step_raises: tuple[str, ...] = ()
    invariant: str = ""
    looks_at: tuple[str, ...] = ()  # The attributes that the invariant gets.
    usual_state: str = "[]"  # Some values that those have in the model, encoded.
    program: StoredProgram = StoredProgram()


class StoredSuite(Struct, frozen=True, kw_only=True):
    schema: Literal[1] = 1
    digest: str  # Of the cases and of how they are judged.
    source: str  # A digest of what it was built from: see `_assignments.staleness`.
    seeds: tuple[int, ...]  # The public one, then the second.
    functions: tuple[StoredFunction, ...]
    reads: dict[str, str] = {}  # A digest of each file and folder that the build read.
    warnings: tuple[str, ...] = ()  # For the author.
    # In a kit: the instructor's version of Python, and the points of the checks left out.
    python: tuple[int, int] | None = None
    hidden_points: float = 0

    @property
    def is_program(self) -> bool:
        """A program is the only item of its suite."""
        return any(function.kind == "program" for function in self.functions)


@dataclass(frozen=True)
class Suite:
    """Stored cases with the assignment's public part. Get one from `load_suite`."""

    assignment: Assignment
    stored: StoredSuite  # Only the functions in use, with what is hidden marked.
    points: dict[str, Fraction]  # By check id.
    is_partial: bool = False  # Whether it may lack probes, and the cases of some functions.

    def chosen(self, only: Sequence[str]) -> list[StoredFunction]:
        """List the functions that `--only` names, or all."""
        names = [function.name for function in self.stored.functions]
        for name in only:
            if name not in names:
                advice = suggest(name, names)
                raise InputError(
                    tr(
                        "{name} has no function {other!r}; {advice}",
                        name=self.assignment.name,
                        other=name,
                        advice=advice,
                    )
                )
        return [function for function in self.stored.functions if not only or function.name in only]


def public_part(stored: StoredSuite) -> StoredSuite:
    """Leave out hidden checks, and the cases of the second seed."""
    functions = []
    for function in stored.functions:
        checks = tuple(replace(c, fresh=()) for c in function.checks if not c.hidden)
        shown = {check.strategy for check in checks}
        tiny_cases = {name: cases for name, cases in function.tiny_cases.items() if name in shown}
        if checks:
            functions.append(replace(function, checks=checks, tiny_cases=tiny_cases))
    return replace(stored, seeds=stored.seeds[:1], functions=tuple(functions))


def resolved_settings(suite: Suite, **changes: object) -> bytes:
    """Write an assignment.yaml that gives this suite's settings without the course's file."""
    points = {k: int(p) if p.denominator == 1 else float(p) for k, p in suite.points.items()}
    settings = replace(
        suite.assignment.settings, name=suite.assignment.name, points=points, **changes
    )
    content = {"schema": settings.schema, **msgspec.to_builtins(settings)}
    return yaml.safe_dump(content, sort_keys=False, allow_unicode=True).encode()


def write_suite(stored: StoredSuite, path: Path) -> None:
    write_atomically(path, gzip.compress(msgspec.json.encode(stored), compresslevel=1, mtime=0))


def read_suite(path: Path) -> StoredSuite:
    try:
        return msgspec.json.decode(gzip.decompress(path.read_bytes()), type=StoredSuite)
    except (msgspec.DecodeError, gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise InputError(
            tr(
                "{path} is damaged, or from a later release ({error}); get it again, or upgrade",
                path=path,
                error=error,
            )
        ) from None
