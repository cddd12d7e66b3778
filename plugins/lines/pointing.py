"""Finding the line to look at in a Python function, and what to say about it."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from grader import GraderFault, Growth, Pointer
from grader.provisional.explainers import (
    FailureContext,
    LineFinder,
    Outcome,
    OutOfTime,
    Pointed,
    PrivatePart,
    PythonRuntime,
)
from grader.provisional.kinds import (
    CaseRunner,
    Failure,
    StoredCase,
    StoredCheck,
    StoredFunction,
    StoredPython,
)
from grader.translation import tr

from . import growth
from .call_tree import call_tree
from .confirming import Confirmer, is_seen
from .facts import ENDLESS, GUESSES, TOO_DEEP, fact_about
from .questions import QUESTIONS
from .repair import MAX_CHARACTERS, repairs
from .slowness import hot_line, past_a_dead_end, repeated_work
from .studies import findings_in
from .trials import TRACED, Repair

_TRACE_SECONDS = 2
_LARGE_TRACE_SECONDS = 0.3  # A loop that is stuck goes round quickly, and slow lines are not stuck.
# Nodes of the syntax tree: about two lines. One edit can write less.
_LEAST_SIZE = 15


class _Start(NamedTuple):
    """The failure that started the search for repairs."""

    check: StoredCheck
    shown: Failure
    is_alone: bool


class PythonLines(LineFinder):
    """Its function's checks share one search for a repair."""

    def __init__(self, runner: CaseRunner, private: PrivatePart | None) -> None:
        super().__init__(runner, private)
        assert isinstance(runner.runtime, PythonRuntime)
        assert isinstance(runner.function, StoredPython)
        self._runtime, self._function = runner.runtime, runner.function
        self._traced: dict[tuple[StoredCase, object], Pointed] = {}
        self._repairs: Sequence[Repair] = ()
        self._start: _Start | None = None
        self._confirmer = Confirmer(runner, private)
        self._is_stuck = False  # Sleeping, say, where no count of steps can stop it.

    def at_failure(self, context: FailureContext, shown: Failure, *, is_alone: bool) -> Pointed:
        check, is_late = context.check, shown.verdict.status in ("timeout", "memory")
        if shown.is_unwritten:
            return Pointed()
        self._is_stuck |= bool(shown.seen.error and shown.seen.error.was_idle)
        key = shown.case, shown.kind
        if is_alone and key not in self._traced and not self._is_stuck:
            self._traced[key] = self._trace(shown, is_small=check.kind == "correctness")
        if self._is_stuck:
            return Pointed()
        found = self._traced[key] if is_alone else Pointed()
        is_slow = is_late and check.kind != "correctness"
        is_endless = any(pointer.id in (*ENDLESS, *TOO_DEEP) for pointer in found.pointers)
        if is_slow and not is_endless:
            return self._why_slow(check, shown.case)
        if is_slow or shown.verdict.part in ("quality", "chance"):
            return found
        repaired = self._repaired(context, shown, is_alone=is_alone)
        if is_late and not (found.pointers or repaired):
            found = found._replace(pointers=self._why_slow(check, shown.case).pointers)
        lines = {repair.edit.line for repair in repaired}
        guesses = [p for p in found.pointers if p.id in GUESSES and p.frame.line not in lines]
        facts = [each for each in found.pointers if not (repaired and each in guesses)]
        patch = repaired[0].patch if repaired else ""
        return found._replace(pointers=(*self._edits(repaired), *facts), patch=patch)

    def at_pass(self, outcome: Outcome) -> Pointed:
        """Find code that is in time, but whose steps grow faster than the model's."""
        share = (outcome.cpu_seconds or 0) / (outcome.cpu_limit or 1)
        if outcome.check.family and growth.may_be_costly(self._runtime, share):
            hot, curves = self._growth(outcome.check, None)
            if hot and curves and curves.curve and curves.model_curve:
                note = growth.grows_faster(self._function.name, curves, hot)
                return Pointed((hot,), curves, notes=(note,))
        return Pointed()

    def is_near_miss(self) -> bool:
        """The repair must pass every check, hidden and timed ones too."""
        if self._earns(self._repairs):
            return True
        # A check that had no say in the line may refuse its repair, and accept another.
        miss = self._repairs and self._confirmer.first_miss(self._repairs[0])
        if not (self._start and miss and isinstance(found := miss.evidence, FailureContext)):
            return False
        if miss.status not in ("wrong", "error"):
            return False
        checks = [
            c for c in self._function.checks if c.kind == "correctness" or c.id == miss.check.id
        ]
        return self._earns(self._search(self._start, checks, found.failure.case))

    def _earns(self, found: Sequence[Repair]) -> bool:
        """To add a branch to a search is to change its method, which is no slip."""
        slips = (r for r in found if r.size >= _LEAST_SIZE and r.edit.kind != "choice")
        return any(not self._confirmer.first_miss(repair) for repair in slips)

    def _search(
        self, start: _Start, checks: Sequence[StoredCheck], failing: StoredCase
    ) -> Sequence[Repair]:
        try:
            return repairs(
                self.runner, self._confirmer, start.shown, checks, failing, is_alone=start.is_alone
            )
        except OutOfTime:
            if self.runner.judge.assignment.settings.near_miss:
                raise  # Points hang on it, so the instructor is told.
        return ()

    def dead_end(self, check: StoredCheck) -> Pointer | None:
        return past_a_dead_end(self.runner, check)

    def steps(self, cases: tuple[StoredCase, ...]) -> tuple[int, ...]:
        counts = growth.count_steps(self._runtime, self._function, cases)
        return tuple(each.steps for each in counts if each.finished)

    def _trace(self, failure: Failure, *, is_small: bool) -> Pointed:
        is_drawn = len(failure.case.args) <= MAX_CHARACTERS
        if not is_drawn and failure.verdict.status != "timeout":
            return Pointed()
        study = {"trace": TRACED, "watch": failure.verdict.part == "arguments"}
        seconds = _TRACE_SECONDS if is_drawn else _LARGE_TRACE_SECONDS
        with closing(self._runtime.start()) as worker:
            seen, *_ = worker.run(self._function, [failure.case], seconds, "probe", study)
        if not (trace := findings_in(seen).trace):
            self._is_stuck = is_small and is_drawn
            return Pointed()
        answer, code = failure.seen.answer, self._runtime.code
        is_misshapen = failure.verdict.part == "answer" and isinstance(
            self._function, StoredFunction
        )
        is_misshapen &= self.runner.judge.shaped_or_none(answer) is None
        fact = fact_about(
            code,
            self._function,
            failure,
            trace,
            is_small=is_small and is_drawn,
            is_misshapen=is_misshapen,
        )
        has_ended = failure.seen.error or all(call.result is not None for call in trace.calls[:1])
        is_whole = bool(has_ended) and not trace.has_more_calls
        # The tree of a recursion that only goes deeper says less than the fact does.
        is_drawn = is_drawn and not (fact and fact.id in TOO_DEEP)
        calls = call_tree(trace.calls, is_whole=is_whole) if is_drawn else None
        return Pointed((fact,) if fact else (), None, calls, seen.printed, trace.iterator)

    def _why_slow(self, check: StoredCheck, case: StoredCase) -> Pointed:
        hot, curves = self._growth(check, case)
        try:
            more = self.dead_end(check)
        except GraderFault as fault:
            flag = tr(
                "the dead end of {check} could not be sought: {fault}", check=check.id, fault=fault
            )
            return Pointed(tuple(filter(None, [hot])), curves, flags=(flag,))
        if hot and not check.dead_end and (text := repeated_work(self.runner)):
            more = Pointer("repeated_call", text, hot.frame)
        return Pointed(tuple(filter(None, [hot, more])), curves)

    def _growth(
        self, check: StoredCheck, case: StoredCase | None
    ) -> tuple[Pointer | None, Growth | None]:
        runtime, family = self._runtime, check.family
        counts = growth.count_steps(runtime, self._function, family) if family else []
        curves = growth.growth_of(check, counts)
        curves = curves if curves and growth.is_clearly_faster(curves) else None
        # Where the family shows nothing amiss, it is not what this code is slow on.
        if counts and (curves or not counts[-1].finished):
            last = len(counts) - 1
            return hot_line(runtime, counts[last], family[last], check.sizes[last]), curves
        counts = growth.count_steps(runtime, self._function, [case]) if case else []
        return hot_line(runtime, counts[0], case, None) if case and counts else None, None

    def _repaired(
        self, context: FailureContext, shown: Failure, *, is_alone: bool
    ) -> Sequence[Repair]:
        """Give the repairs that pass this call, though another may have started the search."""
        settings, check = self.runner.judge.assignment.settings, context.check
        is_wanted = settings.suggest_edits or settings.near_miss
        if not is_wanted or len(shown.case.args) > MAX_CHARACTERS:
            return ()
        if self._start:
            passes = partial(self._confirmer.passes, case=shown.case, seconds=context.seconds)
            is_secret = self._start.check.hidden and not check.hidden
            return [] if is_secret else [*filter(passes, self._repairs)]
        self._start = _Start(check, shown, is_alone)
        checks = [each for each in self._function.checks if is_seen(each) or each.id == check.id]
        self._repairs = self._search(self._start, checks, context.failure.case)
        return self._repairs

    def _edits(self, found: Sequence[Repair]) -> Iterator[Pointer]:
        edits = [repair.edit for repair in found]
        for edit in edits if self.runner.judge.assignment.settings.suggest_edits else ():
            text = tr(QUESTIONS.get(edit.kind, QUESTIONS["value"]))
            if edit is not edits[0]:
                text = tr("A change here would do instead. {question}", question=text)
            if frame := self._runtime.code.frame(edit.file, edit.line):
                yield Pointer(f"edit_{edit.kind}", text, frame)
