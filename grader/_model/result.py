"""What grading found, as data. Only reporters format it."""

from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from grader._support.shell import as_typed
from grader._support.translation import current_language, speaking, tr

Kind = Literal["correctness", "efficiency", "quality"]
Status = Literal[
    "passed",
    "wrong",
    "error",
    "timeout",
    "memory",
    "missing",
    "skipped",
    "grader_error",
    "unjudged",
]
Cause = Literal[
    "",
    "answer",
    "no_answer",
    "no_exception",
    "arguments",
    "forbidden",
    "budget",
    "invariant",
    "quality",
    "chance",
]


class Frame(Struct, frozen=True):
    """A line of the student's own code. `file` is a key of `Result.sources`."""

    file: str
    line: int
    function: str = ""
    code: str = ""
    cell: str = ""  # In a notebook, where that is: "cell 3, line 2".


def frame_in(sources: Mapping[str, str], file: str, line: int, function: str) -> Frame | None:
    lines = sources[file].split("\n") if file in sources else []
    is_there = 0 < line <= len(lines)
    return Frame(file, line, function, lines[line - 1].strip()[:200]) if is_there else None


class Figure(Struct, frozen=True):
    """A picture of a counterexample: SVG for pages, and text for terminals where that works."""

    svg: str
    caption: str = ""
    text: str = ""


class Counterexample(Struct, frozen=True):
    """A call that fails.

    `call` is Python, to be pasted. Where earlier calls are needed it has one a line, the failing
    one last. A very large input is abridged. `got` is empty if the call never came back.
    """

    call: str
    expected: str
    got: str
    abridged: bool = False
    # Whether `expected` is only one of the right answers, so that a difference proves nothing.
    one_of_many: bool = False
    traceback: tuple[Frame, ...] = ()
    printed: str = ""
    figure: Figure | None = None
    asked: str = ""  # The calls that it made to an oracle, one a line, with their answers.
    calls: Figure | None = None  # The student's own tree of recursive calls.
    # Of a whole program, `call` is the input, `got` the output and `printed` its standard error.
    is_program: bool = False
    # Where `expected` and `got` first differ, if that is known: a start and an end in each.
    differs_at: tuple[tuple[int, int], ...] = ()
    cause: Cause = ""  # What was wrong with the call. Earlier releases did not store this.
    exception: str = ""  # The name of the class of the one that it raised.
    unwritten: bool = False  # Whether it met a starter's stub.


class Diagnosis(Struct, frozen=True):
    """A recognised mistake."""

    id: str
    hint: str


class Pointer(Struct, frozen=True):
    """A line to look at, with a fact or a question about it."""

    id: str
    text: str
    frame: Frame


class Growth(Struct, frozen=True):
    """Counted steps by the size of the input. The student's stop where they became too many."""

    sizes: tuple[int, ...]
    steps: tuple[int, ...]
    model_steps: tuple[int, ...]
    curve: str  # Empty where the counts follow none, or where both follow the same one.
    model_curve: str
    size_is: str = ""  # What the sizes count, to complete "the size is ...".


class CheckResult(Struct, frozen=True):
    """The verdict of one check, which earns all its points or none, unless it has `credit`."""

    id: str
    function: str
    title: str
    kind: Kind
    status: Status
    score: float
    max_score: float
    message: str = ""
    counterexample: Counterexample | None = None
    diagnosis: Diagnosis | None = None
    hidden: bool = False
    # The best line to look at. It is the function's `def` only when nothing better is known.
    location: Frame | None = None
    cpu_seconds: float | None = None
    cpu_limit: float | None = None
    credit: float | None = None  # Of a quality check: the share of its points that it earns.
    over_budget: bool = False  # Whether it failed only by calling an oracle too often.
    pointers: tuple[Pointer, ...] = ()  # The best first.
    growth: Growth | None = None
    patch: str = ""  # One edit that repairs the function. It is for the instructor alone.
    near_miss: float = 0  # The percentage of its lost points that an adjustment gives back.
    flags: tuple[str, ...] = ()  # Those of the result's flags that came from this check.
    meaning: str = ""  # A plain sentence, where the message quotes a language's own error.


class Adjustment(Struct, frozen=True):
    """Points added to the raw score, or taken from it, by a course's policy."""

    reason: str
    points: float


class Mark(Struct, frozen=True, omit_defaults=True):
    """An item that is marked by hand. `points` is None until it has been."""

    item: str
    points: float | None
    max_points: float
    level: str = ""  # Of the item's rubric. Comments may have moved `points` from the level's.
    description: str = ""  # Of that level.


class Attachment(Struct, frozen=True):
    """A file that is not code. A class keeps it under its `digest`, unless that is empty."""

    name: str
    digest: str


class Comment(Struct, frozen=True):
    """What a marker wrote. Its `points` are already part of its item's mark."""

    text: str
    item: str = ""
    points: float = 0
    file: str = ""  # A key of `Result.sources`, or empty.
    line: int = 0
    on_earlier_work: bool = False


class Attempt(Struct, frozen=True):
    """One of a student's hand-ins, numbered by its batch."""

    number: int
    counts: bool
    score: float | None = None  # Where attempts are compared: the checks', less its late penalty.


class Result(Struct, frozen=True, kw_only=True):
    """One student's grade. `score` is None after a fault of the grader, or until it is marked."""

    schema: Literal[1] = 1
    assignment: str
    title: str = ""
    student: str
    # How to address the student, where that is not `student`, which is also a file name.
    name: str = ""
    score: float | None
    max_score: float
    raw_score: float | None = None
    adjustments: tuple[Adjustment, ...] = ()
    notes: tuple[str, ...] = ()
    # Reasons for the instructor to look at this result.
    flags: tuple[str, ...] = ()
    checks: tuple[CheckResult, ...]
    sources: dict[str, str] = {}
    # The protections that held on the machine that ran the code.
    confinement: tuple[str, ...] = ()
    sandbox: Literal["", "native", "wasm"] = ""  # Empty if no code was run.
    submission_digest: str = ""
    suite_digest: str = ""
    # Set in a class: identifies all that decided the verdicts, limits and the release included.
    grading_digest: str = ""
    # Set by `grader check`: the arguments that give this result again.
    check_arguments: tuple[str, ...] = ()
    # In a kit: what the checks that only the instructor runs are worth, beyond `max_score`.
    hidden_points: float = 0
    # Set in a class. `score` and `max_score` include the marks, and `raw_score` does not.
    marks: tuple[Mark, ...] = ()
    comments: tuple[Comment, ...] = ()
    attempts: tuple[Attempt, ...] = ()  # Empty unless several batches were graded.
    language: str = "en"  # Of its sentences.
    # None where nothing looked for them: outside a class, or in an earlier release.
    attachments: tuple[Attachment, ...] | None = None

    @property
    def to_mark(self) -> bool:
        """Whether the score waits only for a marker."""
        unmarked = any(mark.points is None for mark in self.marks)
        return unmarked and self.score is None and self.raw_score is not None

    @property
    def max_from_checks(self) -> float:
        return self.max_score - sum(mark.max_points for mark in self.marks)

    def check_command(self, function: str | None = None) -> str:
        """Write the command that gives this result again, quoted for this system's shells."""
        arguments = self.check_arguments or [self.assignment]
        only = ["--only", function] if function else []
        return " ".join(map(as_typed, ["grader", "check", *arguments, *only]))


_NOT_FROM_INPUTS = ("passed", "missing", "grader_error")


def in_language_of(result: Result) -> AbstractContextManager[None]:
    """A caller that already speaks it may also have the assignment's own catalogue in use."""
    return nullcontext() if result.language == current_language() else speaking(result.language)


def student_view(result: Result, *, release: bool = False) -> Result:
    """Remove what students may not see: flags, patches, and all but hidden checks' verdicts."""
    with in_language_of(result):
        numbered = enumerate(result.checks, 1)
        checks = [c if release or not c.hidden else _verdict_only(c, n) for n, c in numbered]
    return replace(result, flags=(), checks=tuple(replace(c, patch="", flags=()) for c in checks))


def concealed_id(check_id: str, number: int) -> str:
    """Leave out any inputs that a hidden check's id spells out, as in `test_add[2-3]`."""
    name, bracket, _ = check_id.partition("[")
    return f"{name}[#{number}]" if bracket else name


def _verdict_only(check: CheckResult, number: int) -> CheckResult:
    # The kind of failure is the student's to choose, so it could spell out a hidden input.
    status: Status = check.status if check.status in _NOT_FROM_INPUTS else "wrong"
    message = "" if status == "passed" else tr("this check is hidden: only its verdict is shown")
    return CheckResult(
        concealed_id(check.id, number),
        check.function,
        check.title,
        check.kind,
        status,
        check.score,
        check.max_score,
        message,
        hidden=True,
        credit=check.credit,
    )
