"""Searching for one small edit after which a function passes.

The search is bounded by edits and counted steps, and starts from a stored case, so it repeats.
A deadline stops only what no count can see, such as an edit that hangs on a large case.
"""

import difflib
import math
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from grader import GraderFault
from grader.provisional.explainers import (
    Deadline,
    FailureContext,
    Outcome,
    PrivatePart,
    PythonRuntime,
    Worker,
    outcomes,
)
from grader.provisional.kinds import (
    CaseRunner,
    Observation,
    StoredCase,
    StoredCheck,
    StoredPython,
    StoredTask,
    Ungradable,
    judge_for,
)

from .studies import Trace, findings_in

MAX_CHARACTERS = 20_000  # Of a case's arguments.
_BUDGET, _SPARED = 10_000_000, 3_000_000  # Steps for all edits; of those, kept for other cases.
_TRACED, _LEAST_STEPS, _LATER_STEPS = 100_000, 1_500, 30_000
_SPREAD, _SMALL = (2, 6, 24, 64), 3_000  # How many cases sift the edits, and their characters.
_TIERS = (1, 1.3, 1.7, math.inf)  # Of ranks.
_MAX_TRIED, _MAX_CONFIRMED, _PATIENCE = 40, 6, 4
_SECONDS, _STEP_SECONDS = 2, 2e-6  # Only for an edit that hangs where steps are not counted.
_MAX_RESTARTS = 2
# A right helper can often be bent to suit a wrong caller, so its edit must rank this far ahead.
_HELPER_LEAD = 0.5
_DOUBT = 0.15  # A repair on another line whose rank is this close makes either a guess.


class Repair(NamedTuple):
    line: int
    rank: float
    kind: str
    file: str
    source: str  # Of that whole file.
    patch: str
    size: int  # Of the code that the failing call ran, in nodes of its syntax tree.


def first_miss(runner: CaseRunner, repair: Repair, function: StoredTask) -> Outcome | None:
    """Grade the repaired file in the usual way, as far as the first check that it does not pass."""
    assert isinstance(runner.runtime, PythonRuntime)
    judge = judge_for(runner.judge.assignment, function)
    with (
        suppress(Ungradable),
        closing(runner.runtime.with_source(repair.file, repair.source, repair.line)) as runtime,
        closing(outcomes(CaseRunner(runtime, judge), (0, 1))) as verdicts,
    ):
        return next((each for each in verdicts if each.status != "passed"), None)
    return Outcome(function.checks[0], "error")


def repairs(
    runner: CaseRunner, context: FailureContext, private: PrivatePart | None, deadline: Deadline
) -> list[Repair]:
    """List the best repair of each line, as long as its rank is within `_DOUBT` of the very best.

    A hidden check has a say only in the search that its own failure starts.
    """
    checks = [c for c in runner.function.checks if _is_seen(c) or c.id == context.check.id]
    with closing(_Search(runner, context.failure.case, checks, private, deadline)) as search:
        main = _best_in(search, in_main=True, below=math.inf)
        below = main[0].rank - _HELPER_LEAD if main else math.inf
        return _best_in(search, in_main=False, below=below) or main


def _best_in(search: "_Search", *, in_main: bool, below: float) -> list[Repair]:
    own = search.best(in_main=in_main, is_elsewhere=False, below=below)
    # An edit here may only make up for a likelier slip in another graded function.
    below = own[0].rank - _DOUBT if own else below
    return search.best(in_main=in_main, is_elsewhere=True, below=below) or own


def _is_seen(check: StoredCheck) -> bool:
    return check.kind == "correctness" and not check.hidden


def _spread(checks: Sequence[StoredCheck]) -> list[StoredCase]:
    """Choose cases so that even the first few come from all over the checks."""
    pool = [c for each in checks if not each.runs for c in each.public if len(c.args) < _SMALL]
    parts = (part / (2 * count) for count in _SPREAD for part in range(1, 2 * count, 2))
    return [pool[int(len(pool) * part)] for part in parts if pool]


class _Search:
    def __init__(
        self,
        runner: CaseRunner,
        case: StoredCase,
        checks: Sequence[StoredCheck],
        private: PrivatePart | None,
        deadline: Deadline,
    ) -> None:
        assert isinstance(runner.runtime, PythonRuntime)
        assert isinstance(runner.function, StoredPython)
        self._runtime, self._function = runner.runtime, runner.function
        self._private, self._deadline = private, deadline
        self._runner, self._case, self._restarts = runner, case, _MAX_RESTARTS
        self._verdicts: dict[tuple[str, str], bool] = {}
        self._checks, cases = checks, _spread(checks)
        self._others = [*dict.fromkeys([*cases[:8], *runner.function.probes, *cases[8:]])]
        self._start()

    def _start(self) -> None:
        self._worker: Worker = self._runtime.start()
        seen, self.trace = self._traced(self._case, _TRACED, _BUDGET)
        is_deep = seen.error and "RecursionError" in seen.error.types
        self._is_endless = self.trace.steps > _TRACED or is_deep

    def _traced(self, case: StoredCase, steps: int, budget: int) -> tuple[Observation, Trace]:
        study = {"trace": steps, "watch": False, "budget": budget}
        seen, *_ = self._worker.run(self._function, [case], _SECONDS, "probe", study)
        return seen, findings_in(seen).trace or Trace(0)

    def close(self) -> None:
        self._worker.close()

    def best(self, *, in_main: bool, is_elsewhere: bool, below: float) -> list[Repair]:
        """Search the edits that rank `below`, in other graded functions or outside them."""
        code = self._runtime.code
        main = code.modules[code.main]
        ranks = {
            number: rank
            for number, (_, rank, _, other, file) in enumerate(self.trace.edits)
            if (file == main) == in_main and bool(other) == is_elsewhere and rank < below
        }
        steps = max(_LEAST_STEPS, 3 * self._quickest_failure[1])
        found, too_slow = self._by_tiers(ranks, steps)
        if not found and steps < _LATER_STEPS:  # The wrong code may have ended too soon.
            found, _ = self._by_tiers(too_slow, 2 * _LATER_STEPS)
        return found

    def _by_tiers(
        self, ranks: dict[int, float], steps: int
    ) -> tuple[list[Repair], dict[int, float]]:
        """Try the likeliest edits first. Also return those that took too many steps to tell."""
        found: list[Repair] = []
        too_slow: dict[int, float] = {}
        for tier in _TIERS:  # Once one has a repair, only its close rivals still matter.
            most = min(tier, found[0].rank + _DOUBT) if found else tier
            edits = [number for number, rank in ranks.items() if rank <= most]
            passing, slow = self._passing(edits, self._quickest_failure[0], steps, _SPARED)
            found = self._confirmed(found, passing, max(steps, _LATER_STEPS))
            too_slow |= {number: ranks[number] for number in slow}
            ranks = {number: rank for number, rank in ranks.items() if rank > most}
        return found, too_slow

    def _confirmed(self, found: list[Repair], edits: list[int], steps: int) -> list[Repair]:
        """Add to `found` the edits that pass every check, with one for each line at most."""
        edits, tries = self._sifted(edits, self._others, steps), 0
        while edits and tries < _MAX_CONFIRMED:
            number, *edits = edits
            line, rank, _, function, file = self.trace.edits[number]
            if found and rank > found[0].rank + _DOUBT:
                break
            is_known = any((each.file, each.line) == (file, line) for each in found)
            if is_known or not (repair := self._repair(number)):
                continue
            self._deadline.require_time()
            tries += 1
            misses = (first_miss(self._runner, repair, each) for each in self._affected(function))
            if not (miss := next(filter(None, misses), None)):
                found = [*found, repair]
            elif isinstance(miss.evidence, FailureContext) and miss.check in self._checks:
                # A case that refutes one edit mostly refutes the rest too.
                self._others.insert(0, miss.evidence.failure.case)
                edits = self._sifted(edits, self._others[:1], steps)
        return found

    def _affected(self, edited: str) -> Iterator[StoredTask]:
        """An edit to another graded function must leave that one right too."""
        yield replace(self._function, checks=tuple(self._checks))
        for other in (each for each in self._runtime.functions if each.name == edited):
            built = self._private.with_cases(other) if self._private else other
            yield replace(built, checks=tuple(filter(_is_seen, built.checks)))

    @cached_property
    def _quickest_failure(self) -> tuple[StoredCase, int]:
        """The smallest input can take the most steps, as an empty Sudoku does."""
        best, steps = self._case, self.trace.steps
        if self._is_endless and steps <= _TRACED:
            return best, 0
        for case in self._others[:_MAX_TRIED]:
            if steps <= _LEAST_STEPS or not self._worker.alive:
                break
            seen, trace = self._traced(case, limit := min(steps // 2, _TRACED // 10), 0)
            if trace.steps <= limit and self._is_wrong(case, seen):
                best, steps = case, trace.steps
        return best, steps if steps <= _TRACED else 0

    def _sifted(self, edits: list[int], cases: Sequence[StoredCase], steps: int) -> list[int]:
        """Drop the edits that fail one of `cases`, for as long as that pays."""
        idle = 0
        for case in cases:
            if not edits or idle >= _PATIENCE + len(edits) // 4:
                break
            passing, slow = self._passing(edits, case, steps)
            # If none passes in time, the case may just be a long one.
            left = passing or slow
            edits, idle = left, idle + 1 if len(left) == len(edits) else 0
        return edits

    def _passing(
        self, edits: list[int], case: StoredCase, steps: int, spared: int = 0
    ) -> tuple[list[int], list[int]]:
        """Return those that pass, and those that took too many steps to tell."""
        untried, wrong, slow = edits, [], []
        while untried and self._worker.alive:
            batch, untried = untried, []
            study = {"edits": batch, "steps": steps, "spared": spared}
            seconds = _SECONDS + _STEP_SECONDS * min(len(batch) * steps, _BUDGET)
            cases = [case] * len(batch)
            for seen in self._worker.run(self._function, cases, seconds, "search", study):
                self._deadline.require_time()
                if seen.error and "TooManySteps" in seen.error.types:
                    slow.append(batch[seen.position])
                elif self._is_wrong(case, seen):
                    wrong.append(batch[seen.position])
                if seen.error and seen.error.was_idle:
                    self._restarts = 0  # The other edits would sleep too.
                if seen.stopped:
                    untried = batch[seen.position + 1 :]
            if not self._worker.alive and self._restarts:
                self._restarts -= 1
                self._start()
        failing = {*wrong, *slow, *untried}
        return [edit for edit in edits if edit not in failing], slow

    def _is_wrong(self, case: StoredCase, seen: Observation) -> bool:
        """Many edits give the same answer, which is judged once."""
        key = case.args, seen.answer or ""
        is_bare = seen == Observation(seen.position, seen.answer)
        if is_bare and key in self._verdicts:
            return self._verdicts[key]
        try:
            is_wrong = bool(self._runner.judge.verdict(case, seen))
        except GraderFault:  # On an answer that no student gave.
            is_wrong = True
        if is_bare:
            self._verdicts[key] = is_wrong
        return is_wrong

    def _repair(self, number: int) -> Repair | None:
        if not self._worker.alive:
            return None
        seen, *_ = self._worker.run(
            self._function, [self._case], _SECONDS, "probe", {"patch": number}
        )
        if not (patched := findings_in(seen).patch):
            return None
        source, before, after = patched
        lines = difflib.unified_diff(before.split("\n"), after.split("\n"), n=1, lineterm="")
        patch = "\n".join(line for line in list(lines)[2:] if not line.startswith("@@"))
        line, rank, kind, _, file = self.trace.edits[number]
        if file not in self._runtime.sources:
            return None
        return Repair(line, rank, kind, file, source, patch[:2_000], self.trace.size)
