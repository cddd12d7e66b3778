"""Grading one submission. A student, a class, a kit and a cluster all come through here."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace as with_fields
from typing import NamedTuple

from msgspec.structs import replace

from grader._feedback.explain import Explanations
from grader._grading.cases import CaseRunner
from grader._grading.judge import judge_for
from grader._grading.outcomes import Outcome, in_order, outcomes, with_consequences
from grader._grading.scoring import with_near_misses
from grader._intake.sources import readable_code
from grader._model.result import Result
from grader._model.submission import Submission, Ungradable
from grader._model.suite import StoredPython, Suite, with_more_time
from grader._model.values.display import written_in
from grader._runtime.languages import languages_in
from grader._runtime.protocol import Runtime, loaded_together, runtime_for
from grader._support.errors import GraderFault
from grader._support.translation import tr

from .results import Findings, after_fault, findings_of, joined, result_of, ungradable
from .suites import private_part


class Progress(NamedTuple):
    """How far one function has come. It holds nothing that a student may not see."""

    function: str
    checks: int
    done: int
    title: str = ""  # Of the check that runs now. Once all are done, the verdict is known.
    passed: int = 0


Listener = Callable[[Progress], object]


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
    listen: Listener = lambda progress: None,
) -> Result:
    """Without `minimise`, a failure is shown on its stored case, which is quicker."""
    chosen, parts = [function.name for function in suite.chosen(only)], []
    language, *rivals = languages_in(submission, suite.assignment, suite.stored.functions)
    suite = _in_language(suite, language)
    for group in loaded_together(suite.stored.functions, submission, language):
        if not (names := [function.name for function in group if function.name in chosen]):
            continue
        try:
            python = suite.stored.python
            runtime = runtime_for(suite.assignment, group, submission, python, language)
        except Ungradable as error:
            parts.append(
                replace(ungradable(suite, names, error), sources=readable_code(submission))
            )
        else:
            with closing(runtime), written_in(runtime.notation):
                parts.append(_run(suite, runtime, names, minimise, listen))
    result = with_near_misses(joined(suite, parts))
    if rivals:
        doubt = tr(
            "there is work in several languages, and only that in {language} was graded",
            language=(language or "python").capitalize(),
        )
        result = replace(result, notes=(doubt, *result.notes), flags=(doubt, *result.flags))
    return credited_to(submission, result)


def _in_language(suite: Suite, language: str) -> Suite:
    """Give functions and classes the checks, and the factor for time, that a language has."""
    settings, stored = suite.assignment.settings, suite.stored
    if not (settings.languages and isinstance(stored.functions[0], StoredPython)):
        return suite
    factor = settings.time_factors.get(language or "python", 1)
    stored = replace(stored, functions=tuple(f.in_language(language) for f in stored.functions))
    return with_more_time(with_fields(suite, stored=stored), factor)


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
    suite: Suite, runtime: Runtime, only: Sequence[str], minimise: bool, listen: Listener
) -> Result:
    runners = [CaseRunner(runtime, judge_for(suite.assignment, f)) for f in suite.chosen(only)]
    confinement: tuple[str, ...] = ()
    try:
        confinement = runtime.confinement()
        findings = [
            _explained(suite, runner, _verdicts(suite, runner, listen), minimise)
            for runner in runners
        ]
        result = result_of(suite, findings)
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
        sandbox="wasm" if runtime.counts else "native",
    )


def _verdicts(suite: Suite, runner: CaseRunner, listen: Listener) -> list[Outcome]:
    name, checks, found = runner.function.name, in_order(runner.function), []
    with closing(outcomes(runner, suite.stored.seeds)) as coming:
        for done, check in enumerate(checks):
            listen(Progress(name, len(checks), done, check.title))
            found.append(next(coming))
    verdicts = with_consequences(found)
    passed = sum(each.status == "passed" for each in verdicts)
    listen(Progress(name, len(checks), len(checks), passed=passed))
    return verdicts


def _explained(
    suite: Suite, runner: CaseRunner, verdicts: Sequence[Outcome], minimise: bool
) -> Findings:
    explanations = Explanations(runner, private_part(suite), minimise=minimise)
    explained = [(each, explanations.of(each)) for each in verdicts]
    percent = suite.assignment.settings.near_miss
    is_near = percent and any(each.evidence for each in verdicts) and explanations.is_near_miss()
    return findings_of(runner.function, explained, near_miss=percent if is_near else 0)
