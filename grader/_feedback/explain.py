"""From one function's final verdicts to an explanation of each."""

from collections.abc import Sequence
from contextlib import closing, suppress
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from grader._grading.cases import CaseRunner, Failure
from grader._grading.outcomes import TRIES, CloseCall, FailureContext, Outcome
from grader._model.result import Counterexample, Diagnosis, Frame, Pointer
from grader._model.suite import StoredCase
from grader._plugins.kinds import explainer_of
from grader._runtime.protocol import Refusal
from grader._support.errors import GraderFault, describe
from grader._support.translation import phrase, tr

from .feedback import KEPT_STATE, feedback_for, with_cause
from .fingerprints import Guess, fails_alike, recognise_bias
from .lines import LineFinder, Pointed, PrivatePart, finder_for
from .smallest import Smallest, culprits

GRADER_ERROR = phrase("the grader failed here, which is not your fault; tell your instructor")
_UNEXPLAINED = phrase("{check_id} failed, but could not be explained: {cause}")
_NOT_DRAWN = phrase("the figure for {check_id} could not be drawn: {cause}")
_NOT_SOUGHT = phrase("the line behind {check_id} could not be sought: {cause}")
_DOUBTFUL = phrase("{check_id} {message}; that may not be the student's doing")
_PARTIAL_CREDIT = phrase(
    "its answers are valid, and earn {credit:.1%} of the credit; on this input, {message}"
)
_LAZY_ANSWER = phrase(
    "{message} (it returned a {kind} object, which is shown as the list of its items)"
)
_SET_ORDER = phrase(
    "{message}; this depends on the order of a set, which changes each time that Python starts, "
    "so your own run may differ"
)
_SPOILT_BY_DEMO = phrase(
    "state is kept between calls: this call is right on its own, but after the file's "
    "own calls, from {place}, it is not ({message})"
)


class Explanation(NamedTuple):
    message: str = ""
    location: Frame | None = None
    diagnosis: Diagnosis | None = None
    counterexample: Counterexample | None = None
    flags: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    pointed: Pointed = Pointed()
    meaning: str = ""

    def flagged(self, *flags: str) -> "Explanation":
        return self._replace(flags=(*self.flags, *flags))


class _Reproduction(NamedTuple):
    """The least that shows a failure again."""

    failure: Failure
    explanation: Explanation
    earlier: Sequence[StoredCase] = ()


class Explanations:
    """Serves one function, whose checks share their probes and their smallest failures."""

    def __init__(self, runner: CaseRunner, private: PrivatePart | None, *, minimise: bool) -> None:
        self._runner, self._function, self._feedback = runner, runner.function, feedback_for(runner)
        self._smallest = Smallest(self._feedback, private, minimise=minimise)
        self._lookup = runner.runtime.look_up(runner.function)
        self._private = private
        explainer = explainer_of(runner.function.kind, runner.runtime.language)
        self._seeks_lines = minimise and explainer is not None
        self._minimise = minimise

    @cached_property
    def _finder(self) -> LineFinder:
        return finder_for(self._runner, self._private)

    def is_near_miss(self) -> bool:
        """Points hang on this, so an explainer that is broken or lacking is a GraderFault."""
        return self._minimise and self._finder.is_near_miss()

    def of(self, outcome: Outcome) -> Explanation:
        check, evidence = outcome.check, outcome.evidence
        if isinstance(evidence, Refusal):
            flags = self._lookup.flags if evidence == self._lookup.refusal else ()
            return Explanation(evidence.message, evidence.location, evidence.diagnosis, flags=flags)
        location = self._lookup.location if outcome.cpu_limit else None
        if isinstance(evidence, GraderFault):
            flag = tr("{check} could not be graded: {evidence}", check=check.id, evidence=evidence)
            found = Explanation(tr(GRADER_ERROR)).flagged(flag)
        elif isinstance(evidence, FailureContext):
            found = self._failure(evidence)
            if outcome.credit is not None and check.kind == "quality":
                message = tr(_PARTIAL_CREDIT, credit=outcome.credit, message=found.message)
                found = found._replace(message=message)
        elif evidence:
            found = Explanation(_first_fix(evidence), location)
        else:
            found = Explanation(location=location)
            with suppress(Exception):  # Nothing hangs on this.
                pointed = self._finder.at_pass(outcome) if self._seeks_lines else Pointed()
                found = found._replace(pointed=pointed, notes=() if check.hidden else pointed.notes)
        close_calls = (_close_call(check.id, call) for call in outcome.close_calls)
        found = found.flagged(*close_calls, *self._lookup.flags)
        if evidence and (line := self._runner.runtime.relied_on(self._function.name)):
            flag = tr(
                "{name} failed, and uses data that a skipped line sets: {line}",
                name=self._function.name,
                line=line,
            )
            found = found.flagged(flag)._replace(notes=(line,))
        return found

    def _failure(self, context: FailureContext) -> Explanation:
        check_id, feedback = context.check.id, self._feedback
        try:
            failure, found, earlier = self._reproduce(context)
            failure = feedback.up_to_failure(failure)
        except Exception as error:  # The verdict stands, whatever goes wrong here or below.
            failure, earlier = context.failure, ()
            found = Explanation(feedback.message(failure))
            found = found.flagged(_trouble(_UNEXPLAINED, check_id, error))
        may_be_ours = failure.seen.error and failure.seen.error.doubtful
        if failure.seen.oracles.doubtful or may_be_ours:
            found = found.flagged(tr(_DOUBTFUL, check_id=check_id, message=found.message))
        found = found.flagged(*feedback.for_instructor(check_id, failure))
        example, pointed = with_cause(feedback.counterexample(failure, earlier), failure), Pointed()
        try:
            example = replace(example, figure=feedback.figure(failure))
        except GraderFault as fault:
            found = found.flagged(_trouble(_NOT_DRAWN, check_id, fault))
        try:
            is_alone = not earlier and found.diagnosis != KEPT_STATE
            # An edit that avoids a limit of ours would blame a line that is right.
            if self._seeks_lines and not (may_be_ours and example.exception):
                pointed = self._finder.at_failure(context, failure, is_alone=is_alone)
            found = found.flagged(*pointed.flags)
        except Exception as error:
            found = found.flagged(_trouble(_NOT_SOUGHT, check_id, error))
        if suspect := self._lookup.suspect:
            pointed = pointed._replace(pointers=(suspect, *pointed.pointers))
            found = found.flagged(_about_suspect(suspect))
        if pointed.patch and isinstance(found.diagnosis, Guess):
            found = found._replace(diagnosis=None)
        is_costly = (
            failure.verdict.status in ("timeout", "memory") or failure.verdict.part == "budget"
        )
        if is_costly and context.check.advice and not found.diagnosis:
            found = found._replace(diagnosis=Diagnosis("advice", context.check.advice))
        message, location = found.message, (self._lookup.location, *example.traceback)[-1]
        if pointed.iterator and example.got:
            message = tr(_LAZY_ANSWER, message=message, kind=pointed.iterator)
        if label := failure.case.label:
            message = tr("{message} (on {label})", message=message, label=tr(label))
        printed = example.printed or pointed.printed
        if hint := found.diagnosis:
            found = found._replace(diagnosis=Diagnosis(hint.id, feedback.reworded(tr(hint.hint))))
        return found._replace(
            message=feedback.reworded(message),
            counterexample=replace(example, calls=pointed.calls, printed=printed),
            location=pointed.pointers[0].frame if pointed.pointers else location,
            pointed=pointed,
            meaning=self._meaning(failure),
        )

    def _meaning(self, failure: Failure) -> str:
        error = failure.seen.error
        if not error or failure.verdict.part != "returns":
            return ""
        is_explained = error.missed and self._runner.runtime.origin_of(error.missed)
        return "" if is_explained else error.meaning

    def _reproduce(self, context: FailureContext) -> _Reproduction:
        runner, failure, seconds = self._runner, context.failure, context.seconds
        if failure.verdict.status in ("timeout", "memory"):
            if context.check.kind == "correctness" and not context.check.runs:
                failure = self._smallest.with_fewest_steps(failure, (), seconds)[0]
            return _Reproduction(failure, Explanation(self._feedback.limit_passed(failure)))
        if failure.verdict.status == "unjudged":  # A hint would imply that it is wrong.
            return _Reproduction(failure, self._worded(failure))
        if context.check.runs or failure.verdict.part == "quality":  # No one case shows these.
            is_biased = failure.verdict.part == "chance"
            bias = recognise_bias(runner, context.check) if is_biased else None
            diagnosis = bias or self._hint(failure, is_one_case=False).diagnosis
            return _Reproduction(failure, self._worded(failure)._replace(diagnosis=diagnosis))
        alone, flags = self._smallest.alone(context)
        if alone and (place := self._spoiling_demo(alone, seconds)):
            found = self._worded(alone)
            message = tr(_SPOILT_BY_DEMO, place=place, message=found.message)
            return _Reproduction(alone, found._replace(message=message, diagnosis=KEPT_STATE))
        if alone:
            hint, found = self._hint(alone), self._worded(alone)
            found = found._replace(diagnosis=hint.diagnosis).flagged(*flags, *hint.flags)
            if self._minimise and self._rests_on_order(alone, seconds):
                found = found._replace(message=tr(_SET_ORDER, message=found.message))
            return _Reproduction(alone, found)
        if needed := culprits(runner, context.history, failure.case, seconds):
            failure = runner.replay(needed, failure.case, seconds) or failure
            failure, earlier = self._smallest.with_fewest_steps(failure, needed, seconds)
            found = self._worded(failure)
            message, diagnosis = self._feedback.kept_state(len(earlier), found.message)
            found = found._replace(message=message, diagnosis=diagnosis)
            return _Reproduction(failure, found, earlier)
        found = self._worded(failure)
        found = found._replace(message=tr("{message}, but not on every run", message=found.message))
        flag = tr(
            "{check} failed, but passed when the same calls were replayed", check=context.check.id
        )
        return _Reproduction(failure, found.flagged(flag))

    def _rests_on_order(self, failure: Failure, seconds: float) -> bool:
        """Say whether the same call passes when sets have another order."""
        for session in self._runner.runtime.in_other_orders(failure.case):
            with closing(session):
                if not self._runner.first_failure(session, [failure.case], seconds):
                    return True
        return False

    def _spoiling_demo(self, failure: Failure, seconds: float) -> str:
        """Say where the file's calls of its own functions begin, if all is well without them."""
        if not (found := self._runner.runtime.without_demos()):
            return ""
        with closing(found[0]) as session:
            return "" if self._runner.first_failure(session, [failure.case], seconds) else found[1]

    def _worded(self, failure: Failure) -> Explanation:
        message, error = self._feedback.message(failure), failure.seen.error
        if error and error.missed and (origin := self._runner.runtime.origin_of(error.missed)):
            flag = tr("{name} failed because {origin}", name=self._function.name, origin=origin)
            return Explanation(f"{message}; {origin}").flagged(flag)
        return Explanation(message)

    def _hint(self, failure: Failure, *, is_one_case: bool = True) -> Explanation:
        try:
            diagnosis = None if failure.is_unwritten else self._feedback.hint(failure)
            if diagnosis and is_one_case and not self._explains(diagnosis, failure):
                diagnosis = None
        except GraderFault as fault:
            flag = tr("{name} could not get a hint: {fault}", name=self._function.name, fault=fault)
            return Explanation().flagged(flag)
        return Explanation(diagnosis=diagnosis)

    def _explains(self, diagnosis: Diagnosis, failure: Failure) -> bool:
        """A known mistake must itself fail the case that is shown, and in the same way."""
        case, function, mark = failure.case, self._function, self._feedback.mark
        known = (m for m in function.mistakes if (m.id, m.hint) == (diagnosis.id, diagnosis.hint))
        if not (mistake := next(known, None)):
            return True
        marks: Sequence[str] = mistake.fingerprint  # In a kit, these are all that is known of it.
        if case.args in (probes := [probe.args for probe in function.probes]):
            marks = marks[probes.index(case.args) :][:1]
        elif self._private and self._minimise:
            own = self._private.failure_of(self._runner, mistake.id, case)
            marks = [mark(case, own.seen)] if own and not own.seen.stopped else []
        return fails_alike(mark(case, failure.seen), marks)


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


def _first_fix(blocker: Outcome) -> str:
    title = tr(blocker.check.title)
    if blocker.status == "grader_error":
        return tr('"{title}" could not be graded', title=title)
    return tr('first fix "{title}"', title=title)


def _close_call(check_id: str, call: CloseCall) -> str:
    sentence = (
        phrase(
            "{check} was a close call: it took {share:.0%} of its time limit, and "
            "passed on try {tries} of {most}"
        )
        if call.passed
        else phrase(
            "{check} was a close call: it took {share:.0%} of its time limit, and "
            "failed on try {tries} of {most}"
        )
    )
    flag = tr(sentence, check=check_id, share=call.share, tries=call.tries, most=TRIES)
    if call.load == 1:
        return flag
    return tr(
        "{flag}, which got {load:.1f} times the limit as the machine was that much slower",
        flag=flag,
        load=call.load,
    )
