"""Running the checks on mutants of right solutions, to find the ones that pass."""

import ast
import difflib
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from .._grading.judge import Judge
from .._grading.run import chosen
from .._grading.trial import Trial
from .._submission import Ungradable
from .._suite import StoredFunction, Suite
from .catalogue import Entry, runner_of
from .mutations import mutants, reached_from


class Fate(NamedTuple):
    line: int
    diff: str  # Empty if the mutant is caught.


def fates(suite: Suite, entry: Entry, only: Sequence[str]) -> Iterator[Fate]:
    reach = {
        f.name: reached_from(entry.source, f.name)
        for f in chosen(suite, only)
        if f.name in entry.functions
    }
    original = ast.unparse(ast.parse(entry.source)).splitlines()
    for mutant in mutants(entry.source):
        affected = [f for f in suite.stored.functions if mutant.owner in reach.get(f.name, ())]
        if not affected:
            continue
        lines: list[str] = []
        if _passes(suite, entry._replace(source=mutant.source), affected):
            lines += difflib.unified_diff(original, mutant.source.splitlines(), n=1, lineterm="")
        yield Fate(mutant.line, "\n".join(lines[3:]))


def _passes(suite: Suite, entry: Entry, functions: Sequence[StoredFunction]) -> bool:
    """Like grading, but ending at the first failure and explaining nothing."""
    assignment = suite.assignment
    try:
        with closing(runner_of(assignment, entry)) as runner:
            return all(_passes_checks(Trial(runner, Judge(assignment, f))) for f in functions)
    except Ungradable:
        return False


def _passes_checks(trial: Trial) -> bool:
    with trial.runner.fresh() as worker:
        return not any(
            trial.first_failure(worker, cases, check.seconds or trial.runner.limits.seconds)
            for check in sorted(trial.function.checks, key=lambda check: check.kind == "efficiency")
            for cases in (check.public, check.fresh)
            if cases
        )
