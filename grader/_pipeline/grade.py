"""Grading one submission. A student, a class, a kit and a cluster all come through here."""

from collections.abc import Sequence
from contextlib import closing
from time import monotonic

from msgspec.structs import replace

from grader._intake.programs import readable_code
from grader._model.result import Result
from grader._model.submission import Submission, Ungradable
from grader._model.suite import Suite
from grader._runtime.selecting import runtime_for
from grader._support.errors import GraderFault
from grader._support.translation import tr

from .function import FunctionGrader, Listener
from .near_misses import with_near_misses
from .results import Findings, after_fault, result_of, ungradable

# A file that loads within this share of its limit has no line that other load could time out.
_QUICK_LOAD = 0.25


def grade(suite: Suite, submission: Submission, *, only: Sequence[str] = ()) -> Result:
    """Grade a submission on every function, or on those in `only`.

    The result holds everything: pass it through `student_view` before a student sees it.
    """
    with suite.assignment.speaking():
        return graded(suite, submission, only, minimise=True)


def graded(
    suite: Suite,
    submission: Submission,
    only: Sequence[str],
    *,
    minimise: bool = False,
    processes: int = 1,
    listen: Listener = lambda progress: None,
) -> Result:
    """Without `minimise`, a failure is shown on its stored case, which is quicker."""
    stored = suite.stored
    try:
        runtime = runtime_for(suite.assignment, stored.functions, submission, stored.python)
    except Ungradable as error:
        result = replace(ungradable(suite, only, error), sources=readable_code(submission))
    else:
        with closing(runtime):
            grader = FunctionGrader(suite, runtime, minimise, listen)
            result = _run(grader, submission, only, processes)
    return credited_to(submission, result)


def credited_to(submission: Submission, result: Result) -> Result:
    """Add whose work it is, and what reading it has shown."""
    version = [tr("graded {version}", version=submission.version)] if submission.version else []
    return replace(
        result,
        student=submission.student,
        notes=tuple(dict.fromkeys((*submission.notes, *version, *result.notes))),
        flags=tuple(dict.fromkeys((*submission.flags, *result.flags))),
        submission_digest=submission.digest,
    )


def _run(
    grader: FunctionGrader, submission: Submission, only: Sequence[str], processes: int
) -> Result:
    suite, runtime, functions = grader.suite, grader.runtime, grader.suite.chosen(only)
    confinement: tuple[str, ...] = ()
    try:
        confinement = runtime.confinement()
        known = _shared_out(grader, submission, only, processes) if processes > 1 else {}
        findings = [known.get(each.name) or grader.findings(each) for each in functions]
        result = with_near_misses(result_of(suite, findings))
    except Ungradable as error:
        result = ungradable(suite, only, error)
    except GraderFault as fault:
        result = after_fault(suite, only, tr("could not be graded: {cause}", cause=fault))
    return replace(
        result,
        notes=(*runtime.notes(), *result.notes),
        flags=(*runtime.flags, *result.flags),
        sources=runtime.sources,
        confinement=confinement,
    )


def _shared_out(
    grader: FunctionGrader, submission: Submission, only: Sequence[str], processes: int
) -> dict[str, Findings]:
    suite, runtime, start = grader.suite, grader.runtime, monotonic()
    written = [each for each in suite.chosen(only) if not runtime.look_up(each).refusal]
    load_limit = suite.assignment.settings.limits.load_seconds * runtime.pace
    if len(written) < 2 or monotonic() - start > _QUICK_LOAD * load_limit:
        return {}
    from .side_by_side import side_by_side  # One function is spared multiprocessing's imports.

    return side_by_side(suite, submission, written, processes, grader.listen)
