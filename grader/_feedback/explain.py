"""From one function's settled verdicts to an explanation of each."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from grader._grading.cases import CaseRunner, Failure
from grader._grading.outcomes import FailureContext, Outcome
from grader._model.result import Counterexample, Diagnosis, Frame, Pointer
from grader._model.suite import StoredCase
from grader._runtime.protocol import Refusal
from grader._runtime.python.runtime import PythonRuntime
from grader._support.errors import GraderFault, describe
from grader._support.translation import phrase, tr

from . import top_level, wording
from .causes import with_cause
from .counterexample import counterexample
from .diagnosis import KEPT_STATE, SHARED_STATE, diagnose, says_nothing
from .fingerprints import recognise_bias
from .kept_state import culprits
from .pictures import figure
from .pointing import Pointed, Pointing
from .programs import checked_run, output_habit
from .smallest import PrivatePart, Smallest

_UNEXPLAINED = phrase("{check_id} failed, but could not be explained: {cause}")
_NOT_DRAWN = phrase("the figure for {check_id} could not be drawn: {cause}")
_HANGS_BY_A_BUG = phrase(
    "ran out of time through a bug on line {line}, which may do no harm at home"
)
_NOT_SOUGHT = phrase("the line behind {check_id} could not be sought: {cause}")


class Explanation(NamedTuple):
    message: str = ""
    location: Frame | None = None
    diagnosis: Diagnosis | None = None
    counterexample: Counterexample | None = None
    flags: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    pointed: Pointed = Pointed()

    def flagged(self, *flags: str) -> "Explanation":
        return self._replace(flags=(*self.flags, *flags))


class _Reproduction(NamedTuple):
    """The least that shows a failure again."""

    failure: Failure
    explanation: Explanation
    earlier: Sequence[StoredCase] = ()


def needs_probes(outcome: Outcome) -> bool:
    """Say whether explaining it may run the probes, or look at the known mistakes."""
    if not isinstance(context := outcome.evidence, FailureContext):
        return False
    is_slow = outcome.status in ("timeout", "memory") and outcome.check.kind != "correctness"
    return not (is_slow or context.failure.is_unwritten)


class Explainer:
    """Serves one function, whose checks share their probes and their smallest failures."""

    def __init__(self, runner: CaseRunner, private: PrivatePart | None, *, minimise: bool) -> None:
        self._runner, self._function = runner, runner.function
        self._smallest = Smallest(runner, private, minimise=minimise)
        self._lookup = runner.runtime.look_up(runner.function)
        runtime = runner.runtime
        self._pointing = (
            Pointing(runner, runtime, private)
            if minimise and isinstance(runtime, PythonRuntime)
            else None
        )
        self._checks_runs = minimise and self._function.kind == "program"
        self._hints: dict[bool, Explanation] = {}

    def explain(self, outcome: Outcome) -> Explanation:
        check, evidence = outcome.check, outcome.evidence
        if isinstance(evidence, Refusal):
            refused = Explanation(evidence.message, evidence.location, evidence.diagnosis)
            return refused.flagged(*self._lookup.flags * (evidence == self._lookup.refusal))
        if isinstance(evidence, GraderFault):
            flag = tr("{check} could not be graded: {evidence}", check=check.id, evidence=evidence)
            found = Explanation(tr(wording.GRADER_ERROR)).flagged(flag)
        elif isinstance(evidence, FailureContext):
            found = self._failure(evidence)
            if outcome.credit is not None:
                found = found._replace(
                    message=wording.partial_credit(outcome.credit, found.message)
                )
        else:
            location = self._lookup.location if outcome.cpu_limit else None
            found = Explanation(wording.first_fix(evidence) if evidence else "", location)
            found = found if evidence else self._pass(outcome, found)
        close_calls = (wording.close_call(check.id, call) for call in outcome.close_calls)
        found = found.flagged(*close_calls, *self._lookup.flags)
        if evidence and (line := top_level.relied_on(self._runner)):
            flag = tr(
                "{name} failed, and uses data that a skipped line sets: {line}",
                name=self._function.name,
                line=line,
            )
            found = found.flagged(flag)._replace(notes=(line,))
        return found

    def _failure(self, context: FailureContext) -> Explanation:
        check_id, judge = context.check.id, self._runner.judge
        try:
            failure, found, earlier = self._reproduce(context)
        except Exception as error:  # The verdict stands, whatever goes wrong here or below.
            failure, earlier = context.failure, ()
            found = Explanation(wording.rule_broken(self._function, failure))
            found = found.flagged(_trouble(_UNEXPLAINED, check_id, error))
        found = found.flagged(*_doubts(check_id, failure, found.message))
        example, pointed = with_cause(counterexample(judge, failure, earlier), failure), Pointed()
        try:
            example = replace(example, figure=figure(judge, failure))
        except GraderFault as fault:
            found = found.flagged(_trouble(_NOT_DRAWN, check_id, fault))
        try:
            if self._pointing:
                is_alone = not earlier and found.diagnosis != KEPT_STATE
                pointed = self._pointing.at_failure(context, failure, is_alone=is_alone)
            elif self._checks_runs:
                pointed = Pointed(checked_run(self._runner, failure, context.seconds))
                if pointed.pointers and failure.verdict.status == "timeout":
                    found = found.flagged(tr(_HANGS_BY_A_BUG, line=pointed.pointers[0].frame.line))
        except Exception as error:
            found = found.flagged(_trouble(_NOT_SOUGHT, check_id, error))
        if suspect := self._lookup.suspect:
            pointed = pointed._replace(pointers=(suspect, *pointed.pointers))
            found = found.flagged(_about_suspect(suspect))
        frames = [
            self._lookup.location,
            *example.traceback,
            *(p.frame for p in pointed.pointers[:1]),
        ]
        if pointed.iterator and example.got:
            found = found._replace(message=wording.lazy_answer(found.message, pointed.iterator))
        if label := failure.case.label:
            found = found._replace(
                message=tr("{message} (on {label})", message=found.message, label=tr(label))
            )
        return found._replace(
            counterexample=replace(
                example, calls=pointed.calls, printed=example.printed or pointed.printed
            ),
            location=frames[-1],
            pointed=pointed,
        )

    def _pass(self, outcome: Outcome, found: Explanation) -> Explanation:
        with suppress(Exception):  # Nothing hangs on this.
            pointed = self._pointing.at_pass(outcome) if self._pointing else Pointed()
            if pointed.growth:
                note = wording.grows_faster(
                    self._function.name, pointed.growth, pointed.pointers[0]
                )
                return found._replace(
                    pointed=pointed, notes=() if outcome.check.hidden else (note,)
                )
        return found

    def _reproduce(self, context: FailureContext) -> _Reproduction:
        runner, failure, seconds = self._runner, context.failure, context.seconds
        if failure.verdict.status in ("timeout", "memory"):
            if context.check.kind == "correctness" and not context.check.runs:
                failure = self._smallest.with_fewest_steps(failure, (), seconds)[0]
            return _Reproduction(
                failure, Explanation(wording.limit_passed(self._function, failure))
            )
        if failure.verdict.status == "unjudged":  # A hint would imply that it is wrong.
            return _Reproduction(failure, self._worded(failure))
        if context.check.runs or failure.verdict.part == "quality":  # No one case shows these.
            bias = (
                recognise_bias(runner, context.check) if failure.verdict.part == "chance" else None
            )
            found = self._worded(failure)._replace(
                diagnosis=bias or self._diagnosis(failure).diagnosis
            )
            return _Reproduction(failure, found)
        alone, flags = self._smallest.alone(context)
        if alone and (line := top_level.spoiling_demo(runner, alone, seconds)):
            return self._after(partial(wording.spoilt_by_demo, line), alone, ())
        if alone:
            hint, found = self._diagnosis(alone), self._worded(alone)
            found = found._replace(diagnosis=hint.diagnosis).flagged(*flags, *hint.flags)
            return _Reproduction(alone, found)
        if needed := culprits(runner, context.history, failure.case, seconds):
            failure = runner.replay(needed, failure.case, seconds) or failure
            failure, earlier = self._smallest.with_fewest_steps(failure, needed, seconds)
            if self._function.kind == "class":
                message = wording.shared_state(self._worded(failure).message)
                return _Reproduction(failure, Explanation(message, diagnosis=SHARED_STATE), earlier)
            return self._after(partial(wording.kept_state, len(earlier)), failure, earlier)
        found = self._worded(failure)
        found = found._replace(message=tr("{message}, but not on every run", message=found.message))
        flag = tr(
            "{check} failed, but passed when the same calls were replayed", check=context.check.id
        )
        return _Reproduction(failure, found.flagged(flag))

    def _after(
        self, word: Callable[[str], str], failure: Failure, earlier: Sequence[StoredCase]
    ) -> _Reproduction:
        found = self._worded(failure)
        message = word(found.message)
        return _Reproduction(
            failure, found._replace(message=message, diagnosis=KEPT_STATE), earlier
        )

    def _worded(self, failure: Failure) -> Explanation:
        message = wording.rule_broken(self._function, failure)
        if origin := top_level.origin_of_missed_name(self._runner, failure):
            flag = tr("{name} failed because {origin}", name=self._function.name, origin=origin)
            return Explanation(f"{message}; {origin}").flagged(flag)
        return Explanation(message)

    def _diagnosis(self, failure: Failure) -> Explanation:
        if failure.is_unwritten:
            return Explanation()
        if self._function.kind == "program":
            with suppress(GraderFault):  # The judge may balk at output that we have altered.
                if habit := output_habit(self._runner.judge, failure):
                    return Explanation(diagnosis=habit)
        silent = says_nothing(self._runner.judge, failure.seen)
        if silent not in self._hints:  # The probes do not run again for each check.
            try:
                self._hints[silent] = Explanation(diagnosis=diagnose(self._runner, silent=silent))
            except GraderFault as fault:
                flag = tr(
                    "{name} could not get a hint: {fault}", name=self._function.name, fault=fault
                )
                self._hints[silent] = Explanation().flagged(flag)
        return self._hints[silent]


def _about_suspect(suspect: Pointer) -> str:
    return tr(
        "may be right on the student's own machine, as line {line} of {file} opens a file: {code}",
        line=suspect.frame.line,
        file=suspect.frame.file,
        code=suspect.frame.code,
    )


def _trouble(sentence: str, check_id: str, error: Exception) -> str:
    cause = error if isinstance(error, GraderFault) else describe(error)
    return tr(sentence, check_id=check_id, cause=cause)


def _doubts(check_id: str, failure: Failure, message: str) -> Iterator[str]:
    """Yield what the instructor should know about this failure."""
    seen = failure.seen
    if seen.asked.doubtful or (seen.error and seen.error.doubtful):
        sentence = phrase("{check_id} {message}; that may not be the student's doing")
        yield tr(sentence, check_id=check_id, message=message)
    if seen.rejection and seen.rejection.for_staff:
        sentence = phrase("the validator says of {check_id}: {for_staff}")
        yield tr(sentence, check_id=check_id, for_staff=seen.rejection.for_staff)
