"""Getting an assignment's suite: from a kit, from the cache, or by building it."""

import contextlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from grader._model.assignment import PACKAGE_FILE, SETTINGS_FILE, SUITE_FILE, Assignment
from grader._model.points import share_points
from grader._model.settings import Settings
from grader._model.suite import StoredFunction, StoredSuite, Suite, read_suite
from grader._plugins.languages import language_named, languages
from grader._plugins.registry import installed
from grader._support.cache import cache_folder
from grader._support.errors import GraderFault, InputError, suggest
from grader._support.files import write_atomically
from grader._support.translation import tr
from grader._support.yaml import place_of

from .finding import find_assignment
from .forbidden import fault_in_entry
from .staleness import digests, is_current, seeds_of, source_digest

_CACHED_SUITES = 60


def load_suite(
    assignment: str | Path, *, seed: int | None = None, language: str | None = None
) -> Suite:
    """Load an installed assignment, a folder or a course file.

    `seed` replaces the second seed, and `language` the one in its settings.
    """
    found = find_assignment(assignment, language)
    return suite_of(found, stored_suite(found, seed))


def stored_suite(assignment: Assignment, seed: int | None = None) -> StoredSuite:
    if not assignment.has_private_part:
        if seed is not None:
            raise InputError(
                "a kit replays stored cases and cannot draw new ones; leave out --seed"
            )
        return read_suite(assignment.folder / SUITE_FILE)
    seeds = seeds_of(assignment, seed)
    key = source_digest(assignment, seeds, digests(assignment, _main_files(assignment)))
    cached = cache_folder() / "suites" / f"{assignment.name}-{key[:32]}.json.gz"
    with contextlib.suppress(OSError, InputError):  # Absent or damaged: build it again.
        if is_current(stored := read_suite(cached), assignment, seed):
            return stored
    with tempfile.TemporaryDirectory(prefix="algograder-") as scratch:
        built = Path(scratch, SUITE_FILE)
        _build(assignment, seeds, built)
        with contextlib.suppress(OSError):  # A cache that cannot be written only costs time.
            write_atomically(cached, built.read_bytes())
            for old in sorted(cached.parent.iterdir(), key=os.path.getmtime)[:-_CACHED_SUITES]:
                old.unlink()
        return read_suite(built)


def _main_files(assignment: Assignment) -> list[str]:
    return [PACKAGE_FILE] if assignment.is_package else ["checks.py", "solution.py"]


def suite_of(assignment: Assignment, stored: StoredSuite) -> Suite:
    """Apply the settings that need no new build: which functions, what is hidden, and points."""
    _verify_settings(assignment, stored)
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


def _verify_settings(assignment: Assignment, stored: StoredSuite) -> None:
    functions = [function.name for function in stored.functions]
    checks = {check.id: function.name for function in stored.functions for check in function.checks}
    own_file = assignment.folder / SETTINGS_FILE
    for file, settings in (
        (own_file, assignment.own_settings),
        (assignment.course_file, assignment.course),
    ):
        if file and settings:
            # A kit may run on an older Python than the one that its settings were written for.
            for entry in settings.forbidden if assignment.has_private_part else ():
                if fault := fault_in_entry(entry, assignment.settings.allowed_packages):
                    place = place_of(file, "forbidden", entry)
                    raise InputError(f"{place}: forbidden names {entry!r}, {fault}")
            _verify_languages(file, settings, is_program=stored.is_program)
            _verify_names(file, "functions", settings.functions, functions, "function")
            for key in ("points", "hidden"):
                _verify_names(
                    file, key, getattr(settings, key), [*functions, *checks], "function or check"
                )
    if points := assignment.own_settings.points:
        used = assignment.own_settings.functions or functions
        for check, function in checks.items():
            if function in used and check not in points and function not in points:
                raise InputError(
                    f"{place_of(own_file, 'points')}: points has nothing for {check}; "
                    f"add `{check}: N`, or `{function}: N` to share N among its checks"
                )


def _verify_languages(file: Path, settings: Settings, *, is_program: bool) -> None:
    if is_program and settings.forbidden:
        place = place_of(file, "forbidden")
        raise InputError(f"{place}: forbidden cannot be enforced on whole programs; remove it")
    if settings.languages and not is_program:
        place = place_of(file, "languages")
        raise InputError(f"{place}: languages is for whole programs, and this is none; remove it")
    unknown = (name for name in settings.languages if not language_named(name))
    for name in unknown:
        _verify_names(file, "languages", [name], languages(), "installed language")


def _verify_names(
    file: Path, key: str, names: Iterable[str], known: Collection[str], what: str
) -> None:
    for name in names:
        if name not in known:
            place = place_of(file, key, name)
            raise InputError(
                f"{place}: {key} names {name!r}, which is no {what}; {suggest(name, known)}"
            )


def _build(assignment: Assignment, seeds: tuple[int, ...], output: Path) -> None:
    """Build in a process of its own, where nothing imported before can change the draws."""
    if sys.stderr and sys.stderr.isatty():
        print(
            tr("Building the cases of {name}; this happens once.", name=assignment.name),
            file=sys.stderr,
        )
    arguments = [assignment.folder, ",".join(map(str, seeds)), output]
    builder = subprocess.run(
        [sys.executable, "-P", "-m", "grader._authoring.build", *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"},
        check=False,
    )
    if not output.exists():
        last = [
            f"it ended with code {builder.returncode}",
            *builder.stderr.decode(errors="replace").splitlines(),
        ][-1]
        raise (
            InputError(last)
            if builder.returncode == 2
            else GraderFault(f"building {assignment.name} failed: {last}")
        )
