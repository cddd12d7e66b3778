"""Getting an assignment's suite: from a kit, from the cache, or by building it."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace as with_fields
from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader._model.assignment import SUITE_FILE, Assignment
from grader._model.points import share_points
from grader._model.suite import StoredFunction, StoredSuite, Suite, read_suite
from grader._plugins.registry import installed
from grader._support.errors import GraderFault, InputError
from grader._support.translation import tr

from .finding import find_assignment
from .pieces import BUILT, Pieces, Request, request_for
from .settings import verify_settings
from .staleness import seeds_of


def load_suite(
    assignment: str | Path, *, seed: int | None = None, language: str | None = None
) -> Suite:
    """Load an installed assignment, a folder or a course file.

    `seed` replaces the second seed, and `language` the one in its settings.
    """
    found = find_assignment(assignment, language)
    return suite_of(found, stored_suite(found, seed))


def partial_suite(
    assignment: Assignment, seed: int | None = None, only: Sequence[str] = ()
) -> Suite:
    """Load just what gives the verdicts of the functions in `only`, or of all that are graded."""
    stored = stored_suite(assignment, seed, only or assignment.settings.functions, probes=False)
    return with_fields(suite_of(assignment, stored), is_partial=assignment.has_private_part)


def whole_function(suite: Suite, name: str) -> StoredFunction:
    """Return a function with its cases and its probes, even if the suite left those out.

    Grading has begun by now, so a notice of the build would break into its progress.
    """
    if suite.is_partial:
        stored = stored_suite(suite.assignment, suite.stored.seeds[-1], [name], quietly=True)
        suite = suite_of(suite.assignment, stored)
    return suite.chosen([name])[0]


def stored_suite(
    assignment: Assignment,
    seed: int | None = None,
    only: Sequence[str] = (),
    *,
    probes: bool = True,
    quietly: bool = False,
) -> StoredSuite:
    if not assignment.has_private_part:
        if seed is not None:
            raise InputError(
                "a kit replays stored cases and cannot draw new ones; leave out --seed"
            )
        return read_suite(assignment.folder / SUITE_FILE)
    request = request_for(assignment, seeds_of(assignment, seed), only, probes=probes)
    pieces = Pieces(assignment)
    if stored := pieces.suite(request):
        return stored
    if sys.stderr and sys.stderr.isatty() and not quietly:
        notice = tr("Building the cases of {name}; this happens once.", name=assignment.name)
        print(notice, file=sys.stderr)
    with tempfile.TemporaryDirectory(prefix="algograder-") as scratch:
        _build(assignment, request, scratch)
        pieces.take(Path(scratch))
    if stored := pieces.suite(request):
        return stored
    raise GraderFault(f"building {assignment.name} left a piece out")


def suite_of(assignment: Assignment, stored: StoredSuite) -> Suite:
    """Apply the settings that need no new build: which functions, what is hidden, and points."""
    verify_settings(assignment, stored)
    settings, course = assignment.settings, assignment.course
    layers = assignment.own_settings.points, course.points if course else {}
    functions = []
    for function in stored.functions:
        if not settings.functions or function.name in settings.functions:
            checks = (
                replace(check, hidden=True)
                if {check.id, function.name} & {*settings.hidden}
                else check
                for check in function.checks
            )
            functions.append(replace(function, checks=tuple(checks)))
    points = share_points(functions, *layers)
    if assignment.has_private_part:
        # A package's secret data commonly repeats its samples.
        for warning in (*stored.warnings, *(() if assignment.is_package else _exposed(functions))):
            installed().warn(warning)
    return Suite(assignment, replace(stored, functions=tuple(functions)), points)


def _exposed(functions: Iterable[StoredFunction]) -> Iterator[str]:
    """Name the hidden checks whose cases students get anyway. Draws share a few by chance."""
    for function in functions:
        for check in (check for check in function.checks if check.hidden):
            own = {case.args for case in (*check.public, *check.fresh)}
            shown = {case.args for c in function.checks if not c.hidden for case in c.public}
            if len(shared := own & shown) > (len(own) // 2 if check.strategy else 0):
                yield (
                    f"{check.id} is hidden, but {len(shared):,} of its {len(own):,} cases are "
                    "also in a public check, where students can read them"
                )


def _build(assignment: Assignment, request: Request, output: str) -> None:
    """Build in a process of its own, where nothing imported before can change the draws."""
    arguments = [json.dumps(msgspec.to_builtins(request)), output]
    builder = subprocess.run(
        [sys.executable, "-P", "-m", "grader._authoring.build", *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"},
        check=False,
    )
    if builder.returncode != BUILT:
        last = [
            f"it ended with code {builder.returncode}",
            *builder.stderr.decode(errors="replace").splitlines(),
        ][-1]
        raise (
            InputError(last)
            if builder.returncode == 2
            else GraderFault(f"building {assignment.name} failed: {last}")
        )
