"""What a kit holds. Each file is named here: nothing is copied because it lies in a folder."""

import hashlib
import tempfile
from dataclasses import replace as with_fields
from fractions import Fraction
from functools import partial
from itertools import chain
from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader._assignments.limits import limited
from grader._assignments.modules import handed_out, module_of
from grader._assignments.suite_files import write_suite
from grader._authoring.authoring import authoring_for, authoring_of
from grader._authoring.handout import handout
from grader._authoring.starters import handed_in
from grader._authoring.syntax import import_problems
from grader._grading.judge import judge_for
from grader._model.assignment import SETTINGS_FILE, STARTER, SUITE_FILE, files_in
from grader._model.kit import FOLDER
from grader._model.submission import Submission
from grader._model.suite import (
    StoredCase,
    StoredSuite,
    StoredTask,
    Suite,
    public_part,
    resolved_settings,
    total_of,
)
from grader._model.values.codec import decode
from grader._pipeline.grade import graded
from grader._plugins.contracts import KitTarget
from grader._runtime.python.sandboxes import python_for
from grader._support.errors import GraderFault, InputError, where_raised
from grader._support.files import write_atomically
from grader._support.translation import COMPILED, SOURCE, tr

from .engine import compiled_catalogues, engine_wheel, requirements_for


def kit_files(suite: Suite, target: KitTarget) -> dict[str, bytes]:
    assignment = suite.assignment
    if problem := next(import_problems(assignment), None):
        raise InputError(problem)
    _refuse_solved_starter(suite)
    shipped = _private(suite) if target.private else _public(suite)
    kinds = dict.fromkeys(function.kind for function in suite.stored.functions)
    plugins = [each for kind in kinds for each in authoring_for(assignment, kind).plugins(kind)]
    needed = (authoring_for(assignment, f.kind).packages(f) for f in shipped.stored.functions)
    packages = chain(assignment.settings.allowed_packages, *needed)
    wheel_name, wheel = engine_wheel(assignment, [*target.plugins, *dict.fromkeys(plugins)])
    requirements = [f"./{FOLDER}/{wheel_name}", *requirements_for(packages)]
    files = {
        "README.md": (handout(shipped) + _hidden_points(suite, shipped)).encode(),
        **_starting_files(suite),
        # For students' own runs. The grader uses its copies.
        **{f"{name}.py": text.encode() for name, text in handed_out(assignment).items()},
        **{name: path.read_bytes() for name, path in assignment.given_files().items()},
        "requirements.txt": "".join(f"{line}\n" for line in requirements).encode(),
        f"{FOLDER}/{wheel_name}": wheel,
        **{f"{FOLDER}/{name}": content for name, content in _assignment_files(shipped).items()},
    }
    return target.arrange(shipped, files)


def _refuse_solved_starter(suite: Suite) -> None:
    """Authors begin a starter by copying their solution."""
    for path in () if suite.assignment.format else suite.assignment.folder.glob(f"{STARTER}*"):
        if path.stem != STARTER:
            continue
        files = files_in(path) if path.is_dir() else {path.name: path}
        result = graded(suite, Submission("", {n: p.read_bytes() for n, p in files.items()}), ())
        if result.max_score and result.raw_score == result.max_score:
            raise InputError(
                tr("{path} earns full marks; take the solution out of it first", path=path)
            )


def _starting_files(suite: Suite) -> dict[str, bytes]:
    authoring = authoring_of(suite)
    return authoring.attachments(suite) | handed_in(suite, authoring.starters(suite)).files


def _private(suite: Suite) -> Suite:
    functions = (
        authoring_for(suite.assignment, function.kind).for_kit(function, is_public=False)
        for function in suite.stored.functions
    )
    return with_fields(suite, stored=replace(suite.stored, functions=tuple(functions)))


def _public(suite: Suite) -> Suite:
    stored = public_part(suite.stored)
    if not stored.functions:
        raise InputError(
            tr(
                "every check of {name} is hidden, so a kit would test nothing; leave at least "
                "one check public",
                name=suite.assignment.name,
            )
        )
    authoring = partial(authoring_for, suite.assignment)
    functions = tuple(
        authoring(function.kind).for_kit(_for_replay(_with_public_probes(function)), is_public=True)
        for function in stored.functions
    )
    # The suite's own digests cover the second seed, and would confirm a guess at it.
    digest = hashlib.sha256(msgspec.json.encode(functions)).hexdigest()
    points = {c.id: suite.points[c.id] for function in functions for c in function.checks}
    if not all(authoring(f.kind).can_score(f) for f in functions):
        # A score would call some right output wrong.
        points = dict.fromkeys(points, Fraction(0))
    stored = StoredSuite(
        digest=digest,
        source="",
        seeds=stored.seeds,
        functions=functions,
        python=python_for(suite.assignment.settings),
        hidden_points=total_of(worth - points.get(key, 0) for key, worth in suite.points.items()),
    )
    return with_fields(suite, stored=stored, points=points)


def _with_public_probes(function: StoredTask) -> StoredTask:
    """Probes are chosen at the build, so they may come from a check that a setting then hides."""
    public = {case.args for check in function.checks for case in check.public}
    public |= {case.args for cases in function.tiny_cases.values() for case in cases}
    kept = [index for index, probe in enumerate(function.probes) if probe.args in public]
    mistakes = (
        replace(m, fingerprint=tuple(m.fingerprint[i] for i in kept if i < len(m.fingerprint)))
        for m in function.mistakes
    )
    return replace(
        function,
        probes=tuple(function.probes[index] for index in kept),
        mistakes=tuple(
            mistake for mistake in mistakes if any(mistake.fingerprint) or mistake.frequencies
        ),
    )


def _for_replay(function: StoredTask) -> StoredTask:
    """Drop what only Hypothesis uses. Rename strategies, which may have a hidden check's name."""

    def bare(cases: tuple[StoredCase, ...]) -> tuple[StoredCase, ...]:
        return tuple(replace(case, choices=b"") for case in cases)

    names = {check.strategy: check.id for check in function.checks} | {"": ""}
    checks = (
        replace(c, strategy=names[c.strategy], public=bare(c.public)) for c in function.checks
    )
    tiny_cases = {names[name]: bare(cases) for name, cases in function.tiny_cases.items()}
    probes = bare(function.probes)
    return replace(function, checks=tuple(checks), probes=probes, tiny_cases=tiny_cases)


def _hidden_points(suite: Suite, shipped: Suite) -> str:
    if not (hidden := shipped.stored.hidden_points):
        return ""
    sentence = tr(
        "Hidden checks, which only your instructor runs, are worth {hidden:g} more: "
        "{total:g} points in all.",
        hidden=hidden,
        total=total_of(suite.points.values()),
    )
    return f"\n{sentence}\n"


def _assignment_files(suite: Suite) -> dict[str, bytes]:
    """Make the assignment folder that a kit loads, and try it away from the private files."""
    files = {path.name: path.read_bytes() for path in suite.assignment.public_modules()}
    files |= {name: path.read_bytes() for name, path in suite.assignment.data_files().items()}
    for name, content in compiled_catalogues(suite.assignment.folder).items():
        files.pop(name.removesuffix(COMPILED) + SOURCE)
        files[name] = content
    # The stored suite already has only the functions in use, and marks what is hidden.
    files[SETTINGS_FILE] = resolved_settings(suite, functions=(), hidden=())
    with tempfile.TemporaryDirectory(prefix="algograder-") as scratch:
        folder = Path(scratch)
        for name, content in files.items():
            write_atomically(folder / name, content)
        write_suite(suite.stored, folder / SUITE_FILE)
        require_working(suite, folder)
        return files | {SUITE_FILE: (folder / SUITE_FILE).read_bytes()}


def require_working(suite: Suite, copy: Path) -> None:
    """Import the copies and run each judge once, which shows up a data file that is read."""
    assignment = with_fields(suite.assignment, folder=copy.resolve())
    try:
        for path in assignment.public_modules():
            with limited(assignment, f"importing {path.name}"):
                module_of(assignment, path.stem)
        for function in suite.stored.functions:
            judge = judge_for(assignment, function)
            cases = (case for check in function.checks for case in check.public if case.answer)
            if function.judge and (case := next(cases, None)):
                judge.fault_in_value(case, judge.shaped(decode(case.answer, judge.given)))
    except Exception as error:
        is_described = isinstance(error, GraderFault)
        problem = str(error) if is_described else where_raised(error, assignment.folder)
        raise InputError(
            f"{problem.replace(str(assignment.folder), str(suite.assignment.folder))}, once the "
            "private files are gone; store what it needs with Function(facts=...)"
        ) from None
