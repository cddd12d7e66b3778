"""What grading needs of a runtime: a submission that is loaded, runs cases, and is observed."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from msgspec import Struct

from grader._model.result import Diagnosis, Frame, Pointer, Status
from grader._model.suite import StoredCase, StoredFunction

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


class Asked(NamedTuple):
    """What a case asked of its oracles."""

    calls: str = ""  # Some of them, one a line, with their answers.
    rule: str = ""  # The one that a call broke.
    excess: str = ""  # By how much a budget was passed.
    doubtful: bool = False


class Rejection(NamedTuple):
    """A validator's words on an output that it refuses. Either may be empty."""

    for_student: str
    for_staff: str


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
    asked: Asked = Asked()
    # A script's step that gave no answer, and the results before it.
    so_far: tuple[int, str] | None = None
    states: Sequence[tuple[int, str]] = ()  # Its structure, after each step that changed it.
    evidence: object = None  # Whatever else feedback asked this runtime for.
    rejection: Rejection | None = None  # Validators are confined programs, so a runtime runs them.

    @property
    def stopped(self) -> bool:
        return bool(self.error and not self.error.types)


class Session(Protocol):
    """One life of the student's code, in which state may be kept from case to case."""

    cpu_seconds: float  # Of the latest run.

    @property
    def alive(self) -> bool: ...

    def run(
        self,
        function: StoredFunction,
        cases: Sequence[StoredCase],
        seconds: float,
        purpose: Purpose,
    ) -> Iterator[Observation]:
        """Observe cases in order, within `seconds` for all. If left early, it must be closed.

        In grading a program, `seconds` is for each case, and `cpu_seconds` is the slowest one's.
        """

    def close(self) -> None: ...


class Runtime(Protocol):
    """One submission. Until it has loaded, any method may raise `Ungradable`."""

    pace: float  # What time limits are multiplied by.
    sources: dict[str, str]
    flags: tuple[str, ...]

    def look_up(self, function: StoredFunction) -> Lookup: ...

    def start(self) -> Session:
        """Return a session on which no earlier case has left a trace."""

    def notes(self) -> Sequence[str]: ...

    def confinement(self) -> tuple[str, ...]:
        """Name the protections that hold for its sessions."""

    def close(self) -> None: ...
