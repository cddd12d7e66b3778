"""Finding the line to look at in a Python function, and what to say about it."""

from contextlib import closing
from functools import cached_property

from grader import Growth, Pointer
from grader.provisional.explainers import (
    Deadline,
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
from .facts import ENDLESS, TOO_DEEP, fact_about
from .questions import QUESTIONS
from .repair import MAX_CHARACTERS, Repair, first_miss, repairs
from .studies import findings_in

_TRACED_STEPS, _TRACE_SECONDS = 40_000, 2
_SEARCH_SECONDS, _CREDIT_SECONDS = 20, 120
# Nodes of the syntax tree that the failing call ran: about three lines. One edit can write less.
_LEAST_SIZE = 18


class PythonLines(LineFinder):
    """Its function's checks share one search for a repair."""

    def __init__(self, runner: CaseRunner, private: PrivatePart | None) -> None:
        super().__init__(runner, private)
        assert isinstance(runner.runtime, PythonRuntime)
        assert isinstance(runner.function, StoredPython)
        self._runtime, self._function = runner.runtime, runner.function
        self._traced: dict[tuple[StoredCase, object], Pointed] = {}
        self._repairs: dict[str, tuple[Repair, ...]] = {}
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
        is_endless = any(pointer.id in ENDLESS for pointer in found.pointers)
        if is_late and not is_endless:
            hot, curves = self._growth(check, shown.case)
            found = found._replace(pointers=(*found.pointers, *filter(None, [hot])), growth=curves)
        is_slow = is_late and check.kind != "correctness"
        if is_slow or shown.verdict.part in ("quality", "chance") or not is_alone:
            return found
        repaired = self._repaired(context)
        patch = repaired[0].patch if repaired else ""
        return found._replace(pointers=(*self._edit(repaired), *found.pointers), patch=patch)

    def at_pass(self, outcome: Outcome) -> Pointed:
        """Find code that is in time, but whose steps grow faster than the model's."""
        share = (outcome.cpu_seconds or 0) / (outcome.cpu_limit or 1)
        if outcome.check.family and growth.may_be_costly(self._runtime, share):
            hot, curves = self._growth(outcome.check, None)
            if hot and curves and growth.is_clearly_faster(curves):
                note = growth.grows_faster(self._function.name, curves, hot)
                return Pointed((hot,), curves, notes=(note,))
        return Pointed()

    def is_near_miss(self) -> bool:
        """The repair must pass every check, hidden and timed ones too."""
        found = dict.fromkeys(repair for each in self._repairs.values() for repair in each)
        worthy = (repair for repair in found if repair.size >= _LEAST_SIZE)
        return any(not first_miss(self.runner, repair, self._function) for repair in worthy)

    def steps(self, cases: tuple[StoredCase, ...]) -> tuple[int, ...]:
        counts = growth.count_steps(self._runtime, self._function, cases)
        return tuple(each.steps for each in counts if each.finished)

    def _trace(self, failure: Failure, *, is_small: bool) -> Pointed:
        is_drawn = len(failure.case.args) <= MAX_CHARACTERS
        if not is_drawn and failure.verdict.status != "timeout":
            return Pointed()
        study = {"trace": _TRACED_STEPS, "watch": failure.verdict.part == "arguments", "budget": 0}
        with closing(self._runtime.start()) as worker:
            seen, *_ = worker.run(self._function, [failure.case], _TRACE_SECONDS, "probe", study)
        if not (trace := findings_in(seen).trace):
            self._is_stuck = is_small
            return Pointed()
        answer, code = failure.seen.answer, self._runtime.code
        is_misshapen = failure.verdict.part == "answer" and isinstance(
            self._function, StoredFunction
        )
        is_misshapen &= self.runner.judge.shaped_or_none(answer) is None
        fact = fact_about(
            code, failure, trace, is_small=is_small and is_drawn, is_misshapen=is_misshapen
        )
        has_ended = failure.seen.error or all(call.result is not None for call in trace.calls[:1])
        is_whole = bool(has_ended) and not trace.has_more_calls
        # The tree of a recursion that only goes deeper says less than the fact does.
        is_drawn = is_drawn and not (fact and fact.id in TOO_DEEP)
        calls = call_tree(trace.calls, is_whole=is_whole) if is_drawn else None
        return Pointed((fact,) if fact else (), None, calls, seen.printed, trace.iterator)

    def _growth(
        self, check: StoredCheck, case: StoredCase | None
    ) -> tuple[Pointer | None, Growth | None]:
        counts = (
            growth.count_steps(self._runtime, self._function, check.family) if check.family else []
        )
        curves = growth.growth_of(check, counts)
        size = check.sizes[len(counts) - 1] if counts else None
        # Where the family shows nothing amiss, it is not what this code is slow on.
        if (
            case
            and not (curves and growth.is_clearly_faster(curves))
            and all(c.finished for c in counts)
        ):
            counts, size = growth.count_steps(self._runtime, self._function, [case]) or counts, None
            curves = None
        return (growth.hot_line(self._runtime, counts[-1], size) if counts else None), curves

    @cached_property
    def _deadline(self) -> Deadline:
        """It starts with the first search, and is for all of them."""
        gives_points = self.runner.judge.assignment.settings.near_miss
        return Deadline(_CREDIT_SECONDS if gives_points else _SEARCH_SECONDS)

    def _repaired(self, context: FailureContext) -> tuple[Repair, ...]:
        settings, check = self.runner.judge.assignment.settings, context.check
        if not (settings.suggest_edits or settings.near_miss):
            return ()
        key = check.id if check.hidden or check.kind != "correctness" else ""
        if key not in self._repairs and len(context.failure.case.args) <= MAX_CHARACTERS:
            self._repairs[key] = ()
            try:
                found = repairs(self.runner, context, self.private, self._deadline)
                self._repairs[key] = tuple(found)
            except OutOfTime:
                if settings.near_miss:  # Points hang on it, so the instructor is told.
                    raise
        return self._repairs.get(key, ())

    def _edit(self, found: tuple[Repair, ...]) -> tuple[Pointer, ...]:
        code = self._runtime.code
        if len(found) != 1 or not self.runner.judge.assignment.settings.suggest_edits:
            return ()
        frame = code.frame(found[0].file, found[0].line)
        question = QUESTIONS.get(found[0].kind, QUESTIONS["value"])
        return (Pointer(f"edit_{found[0].kind}", tr(question), frame),) if frame else ()
