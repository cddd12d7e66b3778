"""Grading one submission. A student, a class, a kit and a cluster all come through here."""

from collections.abc import Sequence
from contextlib import closing

from msgspec.structs import replace

from grader._feedback.explain import Explainer
from grader._grading.cases import CaseRunner, Failure
from grader._grading.outcomes import FailureContext, outcomes, settled
from grader._grading.script_judge import judge_for
from grader._model.result import Result
from grader._model.submission import Submission, Ungradable
from grader._model.suite import StoredCase, Suite
from grader._runtime.protocol import Runtime, Session
from grader._runtime.selecting import runtime_for
from grader._support.errors import GraderFault
from grader._support.translation import tr

from .near_misses import is_near_miss, with_near_misses
from .results import Explained, after_fault, result_of, ungradable


def grade(suite: Suite, submission: Submission, *, only: Sequence[str] = ()) -> Result:
    """Grade a submission on every function, or on those in `only`.

    The result holds everything: pass it through `student_view` before a student sees it.
    """
    with suite.assignment.speaking():
        return graded(suite, submission, only, minimise=True)


def graded(
    suite: Suite, submission: Submission, only: Sequence[str], minimise: bool = False
) -> Result:
    """Without `minimise`, a failure is shown on its stored case, which is quicker."""
    stored = suite.stored
    try:
        runtime = runtime_for(suite.assignment, stored.functions, submission, stored.python)
    except Ungradable as error:
        result = ungradable(suite, only, error)
    else:
        with closing(runtime):
            result = _run(suite, runtime, only, minimise)
    version = [tr("graded {version}", version=submission.version)] if submission.version else []
    return replace(
        result,
        student=submission.student,
        notes=tuple(dict.fromkeys((*submission.notes, *version, *result.notes))),
        flags=tuple(dict.fromkeys((*submission.flags, *result.flags))),
        submission_digest=submission.digest,
    )


def _run(suite: Suite, runtime: Runtime, only: Sequence[str], minimise: bool) -> Result:
    shrinker = _Shrinker() if suite.assignment.has_private_part else None
    confinement: tuple[str, ...] = ()
    try:
        confinement = runtime.confinement()
        checks = []
        for function in suite.chosen(only):
            runner = CaseRunner(runtime, judge_for(suite.assignment, function))
            verdicts = settled(outcomes(runner, suite.stored.seeds))
            explainer = Explainer(runner, shrinker, minimise=minimise)
            own = [Explained(function, each, explainer.explain(each)) for each in verdicts]
            if (percent := suite.assignment.settings.near_miss) and is_near_miss(runner, own):
                own = [each._replace(near_miss=percent) for each in own]
            checks += own
        result = with_near_misses(result_of(suite, checks))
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


class _Shrinker:
    """Imports the real one when it is first needed: Hypothesis takes 0.1 s, and kits lack both."""

    def shrink(self, runner: CaseRunner, session: Session, context: FailureContext) -> Failure:
        from grader._authoring.shrink import shrink

        return shrink(runner, session, context)

    def answered(self, runner: CaseRunner, args: str) -> StoredCase | None:
        from grader._authoring.shrink import answered

        return answered(runner, args)
