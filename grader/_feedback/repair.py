"""Searching for one small edit after which a function passes.

The search is bounded by edits and counted steps, and starts from a stored case, so it repeats.
"""

import difflib
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from typing import NamedTuple

from msgspec.structs import replace

from grader._grading.cases import CaseRunner
from grader._grading.outcomes import FailureContext, outcomes
from grader._grading.script_judge import judge_for
from grader._model.submission import Ungradable
from grader._model.suite import StoredCase, StoredCheck
from grader._runtime.protocol import Observation
from grader._runtime.python.replies import Trace
from grader._runtime.python.runtime import PythonRuntime
from grader._runtime.python.worker import Worker
from grader._support.errors import GraderFault

MAX_CHARACTERS = 20_000  # Of a case's arguments.
_BUDGET = 8_000_000  # Steps, for all edits together.
_TRACED, _LEAST_STEPS, _LATER_STEPS = 100_000, 1_500, 30_000
_ROUNDS = (2, 6, 24, 64)  # Cases for the edits that are left.
_MAX_CONFIRMED = 6
_SECONDS = 10  # Only for an edit that hangs where steps are not counted.
_MAX_RESTARTS = 3


class Repair(NamedTuple):
    line: int
    rank: float
    kind: str
    source: str  # Of the whole main file.
    patch: str
    size: int  # Of the code that the failing call ran, in nodes of its syntax tree.


def passes(runner: CaseRunner, repair: Repair, checks: Sequence[StoredCheck]) -> bool:
    """Grade the repaired file in the usual way."""
    assert isinstance(runner.runtime, PythonRuntime)
    judge = judge_for(runner.judge.assignment, replace(runner.function, checks=tuple(checks)))
    with (
        suppress(Ungradable),
        closing(runner.runtime.with_source(repair.source, repair.line)) as runtime,
        closing(outcomes(CaseRunner(runtime, judge), (0, 1))) as verdicts,
    ):
        return all(each.status == "passed" for each in verdicts)
    return False


def repairs(runner: CaseRunner, context: FailureContext, *, margin: float) -> list[Repair]:
    """List the best repair of each line, as long as its rank is within `margin` of the very best.

    A hidden check has a say only in the search that its own failure starts.
    """
    checks = [
        check
        for check in runner.function.checks
        if (check.kind == "correctness" and not check.hidden) or check.id == context.check.id
    ]
    found: list[Repair] = []
    with closing(_Search(runner, context.failure.case)) as search:
        survivors, tries = search.survivors(checks), 0
        for line, rank, number in ((*search.trace.edits[n][:2], n) for n in survivors):
            if tries == _MAX_CONFIRMED or (found and rank > found[0].rank + margin):
                break
            if line not in (each.line for each in found) and (repair := search.repair(number)):
                tries += 1
                found += [repair] * passes(runner, repair, checks)
    return found


class _Search:
    def __init__(self, runner: CaseRunner, case: StoredCase) -> None:
        self._runner, self._case, self._restarts = runner, case, _MAX_RESTARTS
        self._verdicts: dict[tuple[str, str], bool] = {}
        self._start()

    def _start(self) -> None:
        assert isinstance(self._runner.runtime, PythonRuntime)
        self._worker: Worker = self._runner.runtime.start()
        study = {"trace": _TRACED, "watch": False, "budget": _BUDGET}
        seen, *_ = self._worker.run(self._runner.function, [self._case], _SECONDS, "probe", study)
        self.trace = seen.evidence if isinstance(seen.evidence, Trace) else Trace(0)
        self._is_endless = self.trace.steps > _TRACED or "RecursionError" in (
            seen.error.types if seen.error else ()
        )

    def close(self) -> None:
        self._worker.close()

    def survivors(self, checks: Sequence[StoredCheck]) -> list[int]:
        """Keep the edits that pass the failing case, and then more and more of the others."""
        edits = range(len(self.trace.edits))
        steps = _LEAST_STEPS if self._is_endless else max(_LEAST_STEPS, 3 * self.trace.steps)
        left, slow = self._passing(edits, self._case, steps)
        if not left and (
            self._is_endless or self.trace.steps < _LEAST_STEPS
        ):  # It may end too soon.
            left, _ = self._passing(slow, self._case, steps := 2 * _LATER_STEPS)
        pool = [
            c for check in checks if not check.runs for c in check.public if len(c.args) < 3_000
        ]
        cases = [
            pool[len(pool) * part // (2 * count)]
            for count in _ROUNDS
            for part in range(1, 2 * count, 2)
            if pool
        ]
        for case in dict.fromkeys([*cases[:8], *self._runner.function.probes, *cases[8:]]):
            if len(left) <= 1:
                break
            passing, slow = self._passing(left, case, max(steps, _LATER_STEPS))
            left = passing or slow  # If none passes in time, the case may just be a long one.
        return left

    def _passing(
        self, edits: Sequence[int], case: StoredCase, steps: int
    ) -> tuple[list[int], list[int]]:
        """Return those that pass, and those that took too many steps to tell."""
        failing, slow = set(), []
        for edit, outcome in self._failures(list(edits), case, steps):
            failing.add(edit)
            slow += [edit] * (outcome == "slow")
        return [edit for edit in edits if edit not in failing], slow

    def _failures(
        self, edits: list[int], case: StoredCase, steps: int
    ) -> Iterator[tuple[int, str]]:
        while edits and self._worker.alive:
            study, rest = {"edits": edits, "steps": steps}, list[int]()
            for seen in self._worker.run(
                self._runner.function, [case] * len(edits), _SECONDS, "search", study
            ):
                if seen.error and "TooManySteps" in seen.error.types:
                    yield edits[seen.position], "slow"
                elif self._is_wrong(case, seen):
                    yield edits[seen.position], "wrong"
                rest = edits[seen.position + 1 :] if seen.stopped else rest
            edits = rest
            if not self._worker.alive and self._restarts:
                self._restarts -= 1
                self._start()
        yield from ((edit, "wrong") for edit in edits)

    def _is_wrong(self, case: StoredCase, seen: Observation) -> bool:
        is_bare = seen == Observation(seen.position, seen.answer)
        if not is_bare or (key := (case.args, seen.answer or "")) not in self._verdicts:
            try:
                is_wrong = bool(self._runner.judge.verdict(case, seen))
            except GraderFault:  # On an answer that no student gave.
                is_wrong = True
            return (
                self._verdicts.setdefault((case.args, seen.answer or ""), is_wrong)
                if is_bare
                else is_wrong
            )
        return self._verdicts[key]

    def repair(self, number: int) -> Repair | None:
        if not self._worker.alive:
            return None
        seen, *_ = self._worker.run(
            self._runner.function, [self._case], _SECONDS, "probe", {"patch": number}
        )
        if not isinstance(seen.evidence, tuple):
            return None
        source, before, after = seen.evidence
        lines = difflib.unified_diff(before.split("\n"), after.split("\n"), n=1, lineterm="")
        patch = "\n".join(line for line in list(lines)[2:] if not line.startswith("@@"))
        return Repair(*self.trace.edits[number], source, patch[:2_000], self.trace.size)
