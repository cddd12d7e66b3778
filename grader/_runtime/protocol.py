"""What grading needs of a runtime: a submission that is loaded, runs cases, and is observed."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from time import monotonic
from typing import Any, ClassVar, Literal, NamedTuple, Protocol

from msgspec import Struct

from grader._model.assignment import Assignment
from grader._model.result import Diagnosis, Frame, Pointer, Status
from grader._model.settings import Settings
from grader._model.submission import Submission
from grader._model.suite import StoredCase, StoredTask
from grader._model.values.display import Notation
from grader._plugins.kinds import part_of
from grader._support.machine import slowness

_LEAST_ROOM = 1_000_000

# "grade" may pass over a case that gives the model's own answer. The others are for small cases,
# and cut runaway recursion short: "search" passes over the same, "probe" over none, and "watch"
# also reports where else an answer may have been left. "sample" is "grade" for a judge of chance:
# it passes over nothing, and random numbers go on from case to case.
Purpose = Literal["grade", "sample", "search", "probe", "watch"]


class Refusal(NamedTuple):
    """Why a function earns nothing, whatever it answers."""

    status: Status
    message: str
    location: Frame | None = None
    diagnosis: Diagnosis | None = None


class Lookup(NamedTuple):
    """What loading showed about one graded function."""

    location: Frame | None = None
    refusal: Refusal | None = None
    flags: tuple[str, ...] = ()
    suspect: Pointer | None = None  # A line that works on the student's machine, but not here.


class CaseError(NamedTuple):
    """Why a case gave no answer. `reason` completes "it ..."."""

    status: Status
    reason: str
    types: tuple[str, ...] = ()  # Of its exception, most specific first. Empty if it was stopped.
    frames: tuple[Frame, ...] = ()
    missed: str = ""  # A name that it needed, and did not find.
    is_ordinary: bool = False  # An exception of no special meaning.
    doubtful: bool = False  # The cause may be ours, or the machine's.
    was_idle: bool = False  # It was stopped for sleeping or waiting.
    exception: str = ""  # The name of its class, if it raised one.
    message: str = ""  # That exception's own.
    meaning: str = ""  # A plain sentence, where `reason` quotes the language's own words.


class OracleUse(NamedTuple):
    """What a case asked of its oracles."""

    calls: str = ""  # Some of them, one a line, with their answers.
    rule: str = ""  # The one that a call broke.
    excess: str = ""  # By how much a budget was passed.
    doubtful: bool = False


class Observation(Struct, frozen=True, gc=False):
    """What one case gave. Exactly one of `answer`, `not_plain` and `error` is set."""

    position: int  # Among the cases that were run together.
    answer: str | None = None  # Still encoded, like the values below.
    not_plain: str = ""  # Describes an answer that could not be encoded.
    error: CaseError | None = None
    printed: str = ""
    arguments: Mapping[int, str] = {}  # Those that it changed.
    globals: Mapping[str, str] = {}
    refusal: Refusal | None = None  # It did something that is forbidden.
    oracles: OracleUse = OracleUse()
    # A script's step that gave no answer, and the results before it.
    so_far: tuple[int, str] | None = None
    states: Sequence[tuple[int, str]] = ()  # Its structure, after each step that changed it.
    evidence: object = None  # Whatever else its kind's judge, or an explainer, is to know.

    @property
    def stopped(self) -> bool:
        return bool(self.error and not self.error.types)


class Session(Protocol):
    """One life of the student's code, in which state may be kept from case to case."""

    cpu_seconds: float  # Of the latest run.

    @property
    def alive(self) -> bool: ...

    def run(
        self, function: Any, cases: Sequence[StoredCase], seconds: float, purpose: Purpose
    ) -> Iterator[Observation]:
        """Observe cases in order, within `seconds`. If left early, it must be closed."""

    def close(self) -> None: ...


class Runtime(ABC):
    """One submission. Until it has loaded, any method may raise `Ungradable`."""

    language: ClassVar[str] = ""  # That of its `TaskKind`.
    notation: ClassVar[Notation] = Notation()
    pace: float = 1  # What time limits are multiplied by.
    counts: bool = False  # Whether its time is a count of instructions, which no load can change.
    sources: dict[str, str]
    flags: tuple[str, ...] = ()

    @classmethod
    @abstractmethod
    def load(
        cls,
        submission: Submission,
        assignment: Assignment,
        functions: Sequence[Any],
        python: tuple[int, int] | None,
    ) -> "Runtime":
        """`python` is the instructor's version, where that may not be this one."""

    @classmethod
    def apart(cls, submission: Submission, functions: Sequence[Any]) -> list[list[Any]]:
        """Split the functions into those that are loaded together. By default, by their module."""
        modules = dict.fromkeys(function.module for function in functions)
        return [[each for each in functions if each.module == module] for module in modules]

    # The next three serve kinds that are offered in several languages.

    @classmethod
    def written(cls, submission: Submission, assignment: Assignment, names: Sequence[str]) -> int:
        """Count the functions that are more than stubs in its language."""
        return 0

    @classmethod
    def refused_settings(
        cls, function: Any, settings: Settings
    ) -> Iterator[tuple[tuple[str, ...], str]]:
        """Like a `StoredTask`, say what its language cannot honour."""
        return iter(())

    @classmethod
    def can_forbid(cls, name: str, assignment: Assignment) -> bool:
        """Say whether an entry of `forbidden` that means nothing to Python is its language's."""
        return False

    @staticmethod
    def slowness() -> float:
        """Say what this machine's speed multiplies its limits by."""
        return slowness()

    def clock(self) -> float:
        """Give the time that bounds searches, in the seconds that limits are written in."""
        return monotonic() / slowness()

    @abstractmethod
    def start(self) -> Session:
        """Return a session on which no earlier case has left a trace."""

    def look_up(self, function: Any) -> Lookup:
        return Lookup()

    def notes(self) -> Sequence[str]:
        return ()

    def confinement(self) -> tuple[str, ...]:
        """Name the protections that hold for its sessions."""
        return ()

    def close(self) -> None:  # noqa: B027 - not every runtime holds something
        pass

    def in_other_orders(self, case: StoredCase) -> Iterator[Session]:
        """Start sessions in which sets have other orders, if that could matter to this case."""
        return iter(())

    # The rest explain failures that come from a file's top-level lines, run or not.

    def without_demos(self) -> tuple[Session, str] | None:
        """If the file calls its own functions, load it without that, and say where it begins."""
        return None

    def origin_of(self, name: str) -> str:
        """Say what would have defined `name`, had it been run."""
        return ""

    def relied_on(self, function: str) -> str:
        """Say which line that was not run would have changed data that `function` reads."""
        return ""


def room_for(cases: Sequence[StoredCase]) -> int:
    """Give the most characters that an answer to one of these may have."""
    return max(_LEAST_ROOM, 8 * max([len(case.args) + len(case.answer) for case in cases]))


def loaded_together(
    functions: Sequence[StoredTask], submission: Submission, language: str = ""
) -> Iterator[list[StoredTask]]:
    """Group the functions that share a runtime. What stops one group costs the others nothing."""
    runtimes: dict[type[Runtime], list[StoredTask]] = {}
    for function in functions:
        runtimes.setdefault(part_of(function.kind, "runtime", language), []).append(function)
    for runtime, its in runtimes.items():
        yield from runtime.apart(submission, its)


def runtime_for(
    assignment: Assignment,
    functions: Sequence[StoredTask],
    submission: Submission,
    python: tuple[int, int] | None = None,
    language: str = "",
) -> Runtime:
    """Load one group of `loaded_together`. Raises Ungradable."""
    runtime: type[Runtime] = part_of(functions[0].kind, "runtime", language)
    return runtime.load(submission, assignment, functions, python)
