"""Running the checks on mutants of right solutions, to find the ones that pass."""

import ast
import difflib
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from typing import NamedTuple

from grader._authoring.catalogue import Entry, runner_of, submission_of
from grader._grading.outcomes import outcomes
from grader._model.submission import Ungradable
from grader._model.suite import StoredTask, Suite
from grader._runtime.python.inside.analysis import lines_reached

from .mutations import mutants


class MutantOutcome(NamedTuple):
    line: int
    diff: str  # Empty if the mutant is caught.


def mutant_outcomes(suite: Suite, entry: Entry, only: Sequence[str]) -> Iterator[MutantOutcome]:
    functions = [f for f in suite.chosen(only) if f.name in entry.functions]
    reach = {f.name: lines_reached(entry.source, f.name) for f in functions}
    original = ast.unparse(ast.parse(entry.source)).splitlines()
    for mutant in mutants(entry.source):
        affected = [f for f in functions if mutant.line in reach[f.name]]
        if not affected:
            continue
        lines: list[str] = []
        if all(_passes(suite, entry._replace(source=mutant.source), f) for f in affected):
            lines += difflib.unified_diff(original, mutant.source.splitlines(), n=1, lineterm="")
        yield MutantOutcome(mutant.line, "\n".join(lines[3:]))


def _passes(suite: Suite, entry: Entry, function: StoredTask) -> bool:
    with (
        suppress(Ungradable),
        runner_of(suite.assignment, submission_of(suite.assignment, entry), function) as runner,
        closing(outcomes(runner, suite.stored.seeds)) as verdicts,
    ):
        return all(each.status == "passed" for each in verdicts)
    return False
