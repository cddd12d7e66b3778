"""Grading one submission. A student, a class, a kit and a cluster all come through here."""

from collections.abc import Sequence
from contextlib import closing

from msgspec.structs import replace

from .._errors import GraderFault, InputError, suggest
from .._intake.program import prepare
from .._points import scored
from .._result import CheckResult, Frame, Result, Status
from .._submission import Program, Submission, Ungradable
from .._suite import StoredFunction, Suite
from .._worker.guards import self_test
from .._worker.runner import Runner
from .._worker.sandbox import Sandbox, shared_sandbox
from . import breaches
from .function import GRADER_ERROR, FunctionRun, verdict_on
from .judge import Judge
from .trial import Trial


def grade(suite: Suite, submission: Submission, *, only: Sequence[str] = ()) -> Result:
    """Grade a submission on every function, or on those in `only`.

    The result holds everything: pass it through `student_view` before a student sees it.
    """
    names = [function.name for function in suite.stored.functions]
    try:
        result = grade_program(suite, prepare(submission, suite.assignment.name, names), only=only)
    except Ungradable as error:
        result = _ungradable(suite, only, error)
    version = [f"graded {submission.version}"] if submission.version else []
    return replace(
        result,
        student=submission.student,
        notes=tuple(dict.fromkeys((*submission.notes, *version, *result.notes))),
        flags=(*submission.flags, *result.flags),
        submission_digest=submission.digest,
    )


def grade_program(
    suite: Suite,
    program: Program,
    *,
    only: Sequence[str] = (),
    shrink: bool = True,
    sandbox: Sandbox | None = None,
) -> Result:
    sandbox = sandbox or shared_sandbox(suite.assignment.settings.allowed_packages)
    confinement: tuple[str, ...] = ()
    try:
        confinement = self_test(sandbox)
        result = _run(suite, program, only, shrink, sandbox)
    except Ungradable as error:
        result = _ungradable(suite, only, error)
    except GraderFault as fault:
        result = after_fault(suite, only, f"could not be graded: {fault}")
    return replace(
        result,
        notes=(*program.notes, *result.notes),
        flags=tuple(dict.fromkeys((*program.flags, *result.flags))),
        sources=program.sources,
        confinement=confinement,
    )


def _run(
    suite: Suite, program: Program, only: Sequence[str], shrink: bool, sandbox: Sandbox
) -> Result:
    assignment, stored = suite.assignment, suite.stored
    arities = {function.name: len(function.parameters) for function in stored.functions}
    checks: list[CheckResult] = []
    flags: list[str] = []
    limits, forbidden = assignment.settings.limits, assignment.settings.forbidden
    with closing(Runner(sandbox, limits, program, arities, forbidden, stored.python)) as runner:
        for function in chosen(suite, only):
            trial = Trial(runner, Judge(assignment, function))
            checks += FunctionRun(trial, stored.seeds, flags, shrink=shrink).results()
    notes = (*runner.notes(), *breaches.notes(runner))
    return replace(_result(suite, checks), notes=notes, flags=tuple(flags))


def chosen(suite: Suite, only: Sequence[str]) -> list[StoredFunction]:
    names = [function.name for function in suite.stored.functions]
    for name in only:
        if name not in names:
            raise InputError(
                f"{suite.assignment.name} has no function {name!r}; {suggest(name, names)}"
            )
    return [function for function in suite.stored.functions if not only or function.name in only]


def after_fault(suite: Suite, only: Sequence[str], flag: str) -> Result:
    """Give no score, and tell the instructor why."""
    return replace(_all_alike(suite, only, "grader_error", GRADER_ERROR), flags=(flag,))


def _ungradable(suite: Suite, only: Sequence[str], error: Ungradable) -> Result:
    result = _all_alike(suite, only, error.status, str(error), error.location)
    return replace(result, flags=(str(error),))


def _all_alike(
    suite: Suite, only: Sequence[str], status: Status, message: str, location: Frame | None = None
) -> Result:
    checks = [
        replace(verdict_on(function, check, status, message), location=location)
        for function in chosen(suite, only)
        for check in function.checks
    ]
    return _result(suite, checks)


def _result(suite: Suite, checks: list[CheckResult]) -> Result:
    unscored = Result(
        assignment=suite.assignment.name,
        title=suite.assignment.title,
        student="",
        score=None,
        max_score=0,
        checks=tuple(checks),
        suite_digest=suite.stored.digest,
        hidden_points=suite.stored.hidden_points,
    )
    return scored(unscored, suite.points)
