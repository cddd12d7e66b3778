"""Searching for the small edits after which a function passes, the likeliest first."""

import math
from collections import Counter
from collections.abc import Sequence
from contextlib import closing

from grader.provisional.explainers import Deadline, PythonRuntime
from grader.provisional.kinds import CaseRunner, Failure, StoredCase, StoredCheck

from .confirming import Confirmer
from .studies import Edit
from .trials import TRACED, Repair, Trials

MAX_CHARACTERS = 20_000  # Of a case's arguments.
# Steps for one function, and for an assignment. Its functions get equal shares, however many of
# them fail or are graded, so that the credit for one never depends on another.
_BUDGET, _TOTAL = 3_800_000, 22_000_000
_SPARED, _CONFIRMING = 0.15, 500_000  # The share kept for other cases; the cost of one try.
_SEARCH_SECONDS, _CREDIT_SECONDS = 8, 300  # These stop only what no count can see.
_FOR_RIVALS = 1_200_000  # The most that is spent once there is a repair.
_LEAST_STEPS, _LATER_STEPS = 1_000, 20_000
_SPREAD, _SMALL = (2, 6, 24, 64), 3_000  # How many cases sift the edits, and their characters.
_FIRST_TIER, _MAX_TIER = 16, 512  # Edits that are tried before any is confirmed.
_CROWDING = 0.12  # What an edit's turn is put back by, for each doubling of those of its kind.
_MAX_UNDECIDED, _MAX_RETRIED = 3, 20
_MAX_TRIED, _PATIENCE = 30, 6
# Right code elsewhere can often be bent to suit a wrong caller, so its edit must rank ahead.
_IN_A_HELPER, _IN_ANOTHER_FUNCTION = 0.5, 0.2
_AS_LIKELY, _MAX_LINES = 0.3, 3  # The difference in rank, for a repair to be shown too.
_ADDITIONS = {"undo", "step_before", "step_after", "step_after_block", "otherwise"}
_ADDITIONS |= {"missing_clause", "missing_test", "missing_case", "base_case"}


def repairs(
    runner: CaseRunner,
    confirmer: Confirmer,
    shown: Failure,
    checks: Sequence[StoredCheck],
    failing: StoredCase,
    *,
    is_alone: bool,
) -> list[Repair]:
    """List the best repair, and any on other lines that are about as likely.

    Only `checks` have a say. `failing` is the stored case that `shown` came from.
    """
    assert isinstance(runner.runtime, PythonRuntime)
    gives_credit = runner.judge.assignment.settings.near_miss
    deadline = Deadline(_CREDIT_SECONDS if gives_credit else _SEARCH_SECONDS, runner.runtime)
    if not confirmer.has_enough_cases(checks):
        return []
    spread = _spread(checks)
    others = [failing, *spread[:8], *runner.function.probes, *spread[8:]]
    budget = min(_BUDGET, _TOTAL // len(runner.runtime.functions))
    with closing(Trials(runner, shown.case, spread[:3], budget, deadline)) as trials:
        cases = [*dict.fromkeys([shown.case, *others])]
        search = _Search(runner, trials, confirmer, checks, cases)
        edits = [n for n in _in_turn(trials.edits) if is_alone or trials.edits[n].kind == "state"]
        error = shown.seen.error
        search.run(
            edits, ends=not (shown.seen.stopped or (error and "RecursionError" in error.types))
        )
        return search.found


def _in_turn(edits: Sequence[Edit]) -> list[int]:
    """Of two kinds that are as likely, each edit of the rarer one is the better bet."""
    counts = Counter(edit.kind for edit in edits)
    turns = [edit.rank + _CROWDING * math.log2(counts[edit.kind]) for edit in edits]
    return sorted(range(len(edits)), key=turns.__getitem__)


def _stands_for(edit: Edit, other: Edit) -> bool:
    """A line has one repair. What is missing can go in several places, of which one is enough."""
    is_same_line = (other.file, other.line) == (edit.file, edit.line)
    return is_same_line or {other.kind, edit.kind} <= _ADDITIONS


def _spread(checks: Sequence[StoredCheck]) -> list[StoredCase]:
    """Choose cases so that even the first few come from all over the checks."""
    pool = [c for each in checks if not each.runs for c in each.public if len(c.args) < _SMALL]
    parts = (part / (2 * count) for count in _SPREAD for part in range(1, 2 * count, 2))
    return [pool[int(len(pool) * part)] for part in parts if pool]


class _Search:
    def __init__(
        self,
        runner: CaseRunner,
        trials: Trials,
        confirmer: Confirmer,
        checks: Sequence[StoredCheck],
        cases: list[StoredCase],
    ) -> None:
        """The first of `cases` is the one that is shown."""
        assert isinstance(runner.runtime, PythonRuntime)
        self._trials, self._confirmer, self._checks, self._cases = trials, confirmer, checks, cases
        self._main = runner.runtime.code.modules[runner.runtime.code.main]
        self._gives_credit = bool(runner.judge.assignment.settings.near_miss)
        self._spared = int(trials.budget * _SPARED)
        self._first = cases[0]  # The one that every edit is tried on.
        self._undecided: list[int] = []  # Passed that, but took too many steps on another.
        self.found: list[Repair] = []

    def run(self, edits: list[int], *, ends: bool) -> None:
        """`ends` says that the shown case does, so that its steps tell what a repair needs."""
        steps = max(_LEAST_STEPS, 3 * self._quickest_failure()) if ends else _LEAST_STEPS
        size, retries = _FIRST_TIER, _MAX_RETRIED if steps < _LATER_STEPS else 0
        while edits and self._trials.budget > self._spared:
            # The wrong code may have ended too soon to tell what the right code needs.
            again = self._try(edits[:size], steps)[: 0 if self.found else retries]
            self._try(again, _LATER_STEPS)
            edits = edits[size:]
            if self.found:
                edits = [n for n in edits if self._is_wanted(self._trials.edits[n])]
            size, retries = min(2 * size, _MAX_TIER), retries - len(again)
        if not self.found:
            self._confirm(self._undecided[:_MAX_UNDECIDED])

    def _doubt(self, edit: Edit) -> float:
        in_helper = _IN_A_HELPER if edit.file != self._main else 0
        return edit.rank + in_helper + (_IN_ANOTHER_FUNCTION if edit.function else 0)

    def _bound(self) -> float:
        """Once there is a repair, only its close rivals still matter."""
        return self._doubt(self.found[0].edit) + _AS_LIKELY if self.found else math.inf

    def _try(self, edits: list[int], steps: int) -> list[int]:
        """Keep those that are repairs. Return those that took too many steps to tell."""
        passing, slow = self._trials.passing(edits, self._first, steps, self._spared)
        self._confirm(self._sifted(passing, self._cases, max(steps, _LATER_STEPS)))
        return slow

    def _confirm(self, passing: list[int]) -> None:
        trials = self._trials
        passing.sort(key=lambda number: self._doubt(trials.edits[number]))
        while passing and trials.budget > -_CONFIRMING:
            number, *passing = passing
            if not self._is_wanted(trials.edits[number]) or not (repair := trials.repair(number)):
                continue
            trials.budget -= _CONFIRMING
            for_credit = self._gives_credit and not self.found
            shown = self._cases[0]
            refuted = self._confirmer.refuted(repair, self._checks, shown, for_credit=for_credit)
            if not refuted:
                others = [each for each in self.found if not _stands_for(repair.edit, each.edit)]
                self.found = sorted([*others, repair], key=lambda each: self._doubt(each.edit))
                close = (each for each in self.found if self._doubt(each.edit) <= self._bound())
                self.found = [*close][:_MAX_LINES]
                trials.budget = min(trials.budget, self._spared + _FOR_RIVALS)
            elif refuted.case:  # A case that refutes one edit mostly refutes the rest too.
                self._cases.insert(1, refuted.case)
                passing = self._sifted(passing, [refuted.case], _LATER_STEPS)

    def _is_wanted(self, edit: Edit) -> bool:
        for other in (each.edit for each in self.found):
            if _stands_for(edit, other) and edit.rank >= other.rank:
                return False
        is_full = len(self.found) == _MAX_LINES
        if self.found and (is_full or edit.kind in _ADDITIONS):  # Added code mostly covers up.
            return self._doubt(edit) < self._doubt(self.found[-1 if is_full else 0].edit)
        return self._doubt(edit) <= self._bound()

    def _quickest_failure(self) -> int:
        """Choose the first case, and count its steps. An empty Sudoku takes the most."""
        steps = self._trials.steps
        for case in self._cases[1:_MAX_TRIED]:
            if steps <= _LEAST_STEPS // 3:
                break
            seen, trace = self._trials.traced(case, limit := min(steps // 2, TRACED // 10))
            if trace.steps <= limit and self._trials.is_wrong(case, seen):
                self._first, steps = case, trace.steps
        return steps

    def _sifted(self, edits: list[int], cases: Sequence[StoredCase], steps: int) -> list[int]:
        """Drop the edits that fail one of `cases`, for as long as that pays."""
        idle = 0
        for case in cases:
            if not edits or idle >= _PATIENCE + len(edits) // 4 or self._trials.budget <= 0:
                break
            if case is not self._first:
                passing, slow = self._trials.passing(edits, case, steps)
                # If none passes in time, the case may just be a long one.
                left = passing or slow
                self._undecided += slow if passing else []
                edits, idle = left, idle + 1 if len(left) == len(edits) else 0
        return edits
