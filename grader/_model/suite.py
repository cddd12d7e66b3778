"""A suite: the stored cases of an assignment, which alone decide a score."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from dataclasses import replace as with_fields
from fractions import Fraction
from typing import ClassVar, Literal, Self

import msgspec
import yaml
from msgspec import Struct
from msgspec.structs import replace

from grader._support.errors import InputError, suggest
from grader._support.translation import tr

from .assignment import SOLUTION, Assignment
from .result import Kind
from .settings import Settings
from .values.codec import decode
from .values.display import show_call
from .values.shapes import ANY, Shape

DEFAULT_TOTAL = 100


class StoredCase(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """Values stay encoded: arguments go to the worker as they are, and most answers match."""

    args: str
    answer: str  # Empty where the model raises.
    swept: bool = False  # Part of a sweep, so that shrinking would find nothing smaller.
    facts: str = "null"
    label: str = ""
    choices: bytes = b""  # How Hypothesis drew it, so that shrinking can start here.
    bounds: tuple[float, ...] = ()  # For quality: the values that earn nothing, and everything.
    comparison: int = 0  # For a kind with several ways to compare answers: which one.
    raised: str = ""  # Where the model raises: the class and, if that counts, ": " and the message.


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
    # Where a format scores by its own rules: its worth, and the only checks that must pass first.
    points: float | None = None
    requires: tuple[str, ...] | None = None
    # These too explain a timeout.
    size_is: str = ""
    advice: str = ""  # For code that is too slow.
    dead_end: tuple[StoredCase, str] | None = None  # A small input, and the judge of its search.
    # By language: its own title and limit there and, unless that has none, its own cases.
    variants: "dict[str, StoredCheck]" = {}

    @property
    def cases(self) -> tuple[StoredCase, ...]:
        return self.public + self.fresh

    def in_language(self, language: str) -> "StoredCheck":
        if not (own := self.variants.get(language)):
            return self
        check = replace(self, title=own.title, seconds=own.seconds)
        return replace(own, hidden=self.hidden, advice=self.advice) if own.public else check


class KnownMistake(Struct, frozen=True):
    id: str
    hint: str
    fingerprint: tuple[str, ...]  # One mark for each probe; empty where it is right.
    # For each check of chance that it fails: how often it gives each answer to the first case.
    frequencies: dict[str, dict[str, int]] = {}


class StoredTask(Struct, frozen=True, tag_field="kind"):
    """One thing that students write. Each kind extends this, with its name as the `tag`."""

    # Whether one case can leave a trace for the next, as it cannot with a process for each.
    keeps_state: ClassVar[bool] = True
    has_steps: ClassVar[bool] = False  # Whether a case is still one once it has lost some parts.
    # Whether its checks are a series of like things, which carry on in one session past a failure,
    # and which get equal shares of the points, however they are split among tasks.
    is_series: ClassVar[bool] = False

    name: str
    parameters: tuple[str, ...] = ()
    shape: Shape = ANY  # Of an answer.
    judge: str | None = None
    checks: tuple[StoredCheck, ...] = ()
    probes: tuple[StoredCase, ...] = ()
    mistakes: tuple[KnownMistake, ...] = ()
    # By strategy, smallest first. They explain failures, and decide no score.
    tiny_cases: dict[str, tuple[StoredCase, ...]] = {}
    # Where the assignment names the modules that students write: all, and the one that this is in.
    modules: tuple[str, ...] = ()
    module: str = ""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def needs_file_names(self) -> bool:
        """Whether the author's code may use the student's files by their names."""
        return len(self.modules) > 1

    def in_language(self, language: str) -> Self:
        """Give its checks the inputs and limits that they have for another language."""
        return replace(self, checks=tuple(check.in_language(language) for check in self.checks))

    def concealed(self, check: StoredCheck) -> StoredCheck:
        """Hide one of its checks."""
        return replace(check, hidden=True)

    def preamble(self) -> list[str]:
        """Write any lines that must run before a case that is pasted."""
        return []

    def given_texts(self) -> dict[str, str]:
        """Give the code and Markdown in it that every student gets, by a file's name."""
        return {}

    def languages(self, settings: Settings) -> set[str]:
        """Name the installed languages that grading it may run."""
        return set()

    def refused_settings(self, settings: Settings) -> Iterator[tuple[tuple[str, ...], str]]:
        """Yield the keys that lead to each setting that it cannot honour, and why."""
        if settings.forbidden:
            yield ("forbidden",), f"forbidden cannot be enforced on a {self.kind}; remove it"
        for key in ("languages", "compilers"):
            if getattr(settings, key):
                yield (key,), f"{key} is for programs, functions and classes; remove it"
        if settings.public_validator:
            yield ("public_validator",), "this assignment has no validator; remove the line"


class Setup(Struct, frozen=True):
    """A call of the student's own that comes once, before any case."""

    module: str
    name: str
    args: str


class StoredPython(StoredTask, frozen=True):
    """What functions and classes share: a worker calls both."""

    starter: str = ""  # Its signature and docstring, for an assignment that has no starter.py.
    tolerance: float = 0
    has_oracles: bool = False
    setup: Setup | None = None
    # What its starter needs above it, by module: exception classes, and the function that sets up.
    needs: tuple[tuple[str, str], ...] = ()
    # For each other language that it was built for: what students must declare there.
    signatures: dict[str, tuple[str, ...]] = {}
    model_language: str = ""  # If that is not Python.

    @property
    def arity(self) -> int | None:
        """How many arguments the student's must take, where that is known."""
        return None

    def calling(self) -> dict[str, object]:
        """Tell a worker how to call it."""
        raise NotImplementedError

    def given_texts(self) -> dict[str, str]:
        return {f"{self.name}.py": "\n\n".join([*(text for _, text in self.needs), self.starter])}

    def preamble(self) -> list[str]:
        return [show_call(self.setup.name, decode(self.setup.args))[0]] if self.setup else []

    def languages(self, settings: Settings) -> set[str]:
        return set(self.signatures)

    def refused_settings(self, settings: Settings) -> Iterator[tuple[tuple[str, ...], str]]:
        return super().refused_settings(replace(settings, forbidden=(), languages=(), compilers={}))


class StoredFunction(StoredPython, frozen=True, tag="function"):
    one_answer: bool = False
    any_order: bool = False
    in_place: int | None = None
    keeps_arguments: bool = False
    raises: str | None = None  # In suites whose cases do not say what is `raised`.
    reuses_nodes: bool | None = None

    @property
    def arity(self) -> int:
        return len(self.parameters)

    def calling(self) -> dict[str, object]:
        return {
            "in_place": self.in_place,
            "watch_arguments": self.keeps_arguments,
            "origins": self.reuses_nodes is not None,
        }


class StoredClass(StoredPython, frozen=True, tag="class"):
    """Its one parameter is a script, and its answer is a list of results."""

    has_steps: ClassVar[bool] = True

    methods: dict[str, Shape] = {}  # With the shape of their results.
    properties: tuple[str, ...] = ()  # Those that are read, and not called.
    step_raises: tuple[str, ...] = ()
    invariant: str = ""
    looks_at: tuple[str, ...] = ()  # The attributes that the invariant gets.
    usual_state: str = "[]"  # Some values that those have in the model, encoded.
    messages: bool = False  # Whether those of exceptions count.

    def calling(self) -> dict[str, object]:
        return {"script": (self.properties, self.step_raises, self.looks_at, self.messages)}


class StoredSuite(Struct, frozen=True, kw_only=True):
    schema: Literal[2] = 2
    digest: str  # Of the cases and of how they are judged.
    source: str  # A digest of what it was built from: see `_authoring.cache.staleness`.
    seeds: tuple[int, ...]  # The public one, then the second.
    functions: tuple[StoredTask, ...]
    reads: dict[str, str] = {}  # A digest of each file and folder that the build read.
    warnings: tuple[str, ...] = ()  # For the author.
    # In a kit: the instructor's version of Python, and the points of the checks left out.
    python: tuple[int, int] | None = None
    hidden_points: float = 0


@dataclass(frozen=True)
class Suite:
    """Stored cases with the assignment's public part. Get one from `load_suite`."""

    assignment: Assignment
    stored: StoredSuite  # Only the functions in use, with what is hidden marked.
    points: dict[str, Fraction]  # By check id.

    @property
    def work_files(self) -> list[str]:
        """Name the Python files that students write."""
        modules = max((function.modules for function in self.stored.functions), key=len)
        if modules in ((), (SOLUTION,)):
            return [f"{self.assignment.name}.py"]
        files = (m for m in modules if not any(other.startswith(f"{m}.") for other in modules))
        return [f"{module.replace('.', '/')}.py" for module in files]

    def chosen(self, only: Sequence[str]) -> list[StoredTask]:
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


def with_more_time(suite: Suite, factor: float) -> Suite:
    settings = suite.assignment.settings
    limits = replace(settings.limits, time_scale=settings.limits.time_scale * factor)
    assignment = with_fields(suite.assignment, settings=replace(settings, limits=limits))
    return with_fields(suite, assignment=assignment)


def public_part(stored: StoredSuite) -> StoredSuite:
    """Leave out hidden checks, and the cases of the second seed."""
    functions = []
    for function in stored.functions:
        checks = tuple(_without_fresh(c) for c in function.checks if not c.hidden)
        shown = {check.strategy for check in checks}
        tiny_cases = {name: cases for name, cases in function.tiny_cases.items() if name in shown}
        if checks:
            functions.append(replace(function, checks=checks, tiny_cases=tiny_cases))
    return replace(stored, seeds=stored.seeds[:1], functions=tuple(functions))


def _without_fresh(check: StoredCheck) -> StoredCheck:
    variants = {language: _without_fresh(own) for language, own in check.variants.items()}
    return replace(check, fresh=(), variants=variants)


def resolved_settings(suite: Suite, **changes: object) -> bytes:
    """Write an assignment.yaml that gives this suite's settings without the course's file."""
    points = {k: int(p) if p.denominator == 1 else float(p) for k, p in suite.points.items()}
    settings = replace(
        suite.assignment.settings, name=suite.assignment.name, points=points, **changes
    )
    content = {"schema": settings.schema, **msgspec.to_builtins(settings)}
    return yaml.safe_dump(content, sort_keys=False, allow_unicode=True).encode()


def covers(key: str, check_id: str) -> bool:
    """Say whether a key of `points` or `hidden` is a check's id, or names a group that holds it.

    >>> [covers(key, "f.Small.test[1]") for key in ("f", "f.Small", "f.Small.test", "f.S")]
    [True, True, True, False]
    """
    is_whole = "[" not in key and check_id.startswith((f"{key}.", f"{key}["))
    return key == check_id or is_whole


def share_points(
    functions: Sequence[StoredTask], *layers: Mapping[str, float]
) -> dict[str, Fraction]:
    """Start from equal shares, or those of its format, then apply each layer of `points` in turn.

    A check's id sets that check. The name of a function, or of another group, scales its checks,
    keeping their proportions. Fractions keep thirty checks of 0.1 at exactly 3.
    """
    series = [len(function.checks) for function in functions if function.is_series]
    points = {}
    for function in functions:
        count = Fraction(sum(series), len(series)) if function.is_series else len(function.checks)
        share = Fraction(DEFAULT_TOTAL, len(functions)) / count
        for check in function.checks:
            own = check.points
            points[check.id] = share if own is None else Fraction(own).limit_denominator()
    for layer in layers:
        for key in sorted(layer, key=len, reverse=True):  # A group comes after what it holds.
            weights = {each: worth for each, worth in points.items() if covers(key, each)}
            if not any(weights.values()):
                weights = dict.fromkeys(weights, Fraction(1))
            for each, weight in weights.items():
                points[each] = weight * Fraction(str(layer[key])) / sum(weights.values())
    return points


def total_of(points: Iterable[Fraction]) -> float:
    return as_number(sum(points, Fraction()))


def as_number(points: Fraction) -> float:
    return points.numerator if points.denominator == 1 else round(float(points), 4)
