"""Trying edits in one worker, within a budget of counted steps, so that a search repeats."""

import difflib
from collections.abc import Sequence
from typing import NamedTuple

from grader import GraderFault
from grader.provisional.explainers import Deadline, PythonRuntime
from grader.provisional.kinds import CaseRunner, Observation, StoredCase, StoredPython

from .studies import Edit, Findings, Trace, findings_in

TRACED = 40_000
_TYPICAL_STEPS = 2_000
_TRY, _RESTART = 550, 2_000_000  # What these cost, in steps.
_BATCH = 200_000
_SECONDS, _STEP_SECONDS = 0.3, 3e-6  # Only for an edit that hangs where steps are not counted.
_LISTING_SECONDS = 10


class Repair(NamedTuple):
    edit: Edit
    source: str  # Of its whole file.
    patch: str
    size: int  # Of the student's own work in it, in nodes of its syntax tree.


class Trials:
    """The edits are of the lines that the `failing` case runs. `typical` ones show their types."""

    def __init__(
        self,
        runner: CaseRunner,
        failing: StoredCase,
        typical: Sequence[StoredCase],
        budget: int,
        deadline: Deadline,
    ) -> None:
        assert isinstance(runner.runtime, PythonRuntime)
        assert isinstance(runner.function, StoredPython)
        self._runtime, self._function, self._judge = runner.runtime, runner.function, runner.judge
        self._failing, self._typical, self._deadline = failing, typical, deadline
        self._verdicts: dict[tuple[str, str], bool] = {}
        self.budget = budget
        self._start()

    def _start(self) -> None:
        self._worker = self._runtime.start()
        _, trace = self.traced(self._failing, TRACED)
        self.steps = trace.steps  # Of the failing case.
        for case in self._typical:
            self.traced(case, _TYPICAL_STEPS)
        self.edits = self._study({"list": True}, _LISTING_SECONDS).edits

    def close(self) -> None:
        self._worker.close()

    def traced(self, case: StoredCase, steps: int) -> tuple[Observation, Trace]:
        if not self._worker.alive:
            return Observation(0), Trace(steps + 1)
        seen, *_ = self._worker.run(self._function, [case], 2, "probe", {"trace": steps})
        trace = findings_in(seen).trace or Trace(steps + 1)
        self.budget -= 4 * trace.steps  # A trace looks at far more than a count does.
        return seen, trace

    def passing(
        self, edits: list[int], case: StoredCase, steps: int, spared: int = 0
    ) -> tuple[list[int], list[int]]:
        """Return those that pass, and those that took too many steps to tell.

        Once only `spared` steps are left, the rest are in neither list.
        """
        passing, slow, size = [], [], max(1, _BATCH // (steps + _TRY))
        while edits and self.budget > spared and self._worker.alive:
            batch, edits = edits[:size], edits[size:]
            self._deadline.require_time()
            self.budget -= _TRY * len(batch)
            study, failed = {"edits": batch, "steps": steps}, set[int]()
            seconds = _SECONDS + _STEP_SECONDS * len(batch) * (steps + _TRY)
            for seen in self._worker.run(
                self._function, [case] * len(batch), seconds, "search", study
            ):
                self.budget -= findings_in(seen).spent if seen.evidence else 0
                if seen.error and "TooManySteps" in seen.error.types:
                    slow.append(batch[seen.position])
                if seen.stopped:
                    batch, edits = batch[: seen.position], batch[seen.position + 1 :] + edits
                    # After one that sleeps, the others would too.
                    self.budget = (
                        0 if seen.error and seen.error.was_idle else self.budget - _RESTART
                    )
                elif self.is_wrong(case, seen):
                    failed.add(batch[seen.position])
            passing += [edit for edit in batch if edit not in failed]
            if not self._worker.alive and self.budget > 0:
                self._start()
        return passing, slow

    def is_wrong(self, case: StoredCase, seen: Observation) -> bool:
        """Many edits give the same answer, which is judged once."""
        key = case.args, seen.answer or ""
        is_bare = seen == Observation(seen.position, seen.answer)
        if is_bare and key in self._verdicts:
            return self._verdicts[key]
        try:
            is_wrong = bool(self._judge.verdict(case, seen))
        except GraderFault:  # On an answer that no student gave.
            is_wrong = True
        if is_bare:
            self._verdicts[key] = is_wrong
        return is_wrong

    def repair(self, number: int) -> Repair | None:
        edit, found = self.edits[number], self._study({"patch": number}, 2)
        if not found.patch or edit.file not in self._runtime.sources:
            return None
        source, before, after = found.patch
        lines = difflib.unified_diff(before.split("\n"), after.split("\n"), n=1, lineterm="")
        patch = "\n".join(line for line in list(lines)[2:] if not line.startswith("@@"))
        return Repair(edit, source, patch[:2_000], found.size)

    def _study(self, study: dict[str, object], seconds: float) -> Findings:
        if not self._worker.alive:
            return Findings()
        seen, *_ = self._worker.run(self._function, [self._failing], seconds, "probe", study)
        return findings_in(seen)
