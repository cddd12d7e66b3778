"""What a kit holds. Each file is named here: nothing is copied because it lies in a folder."""

import hashlib
import sys
import tempfile
from dataclasses import replace as with_fields
from fractions import Fraction
from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader._assignments.handout import handout, starters
from grader._assignments.modules import handed_out
from grader._authoring.privacy import import_problems
from grader._model.assignment import SETTINGS_FILE, SUITE_FILE
from grader._model.kit import FOLDER
from grader._model.points import total_of
from grader._model.submission import Submission
from grader._model.suite import (
    StoredCase,
    StoredFunction,
    StoredSuite,
    Suite,
    public_part,
    resolved_settings,
    write_suite,
)
from grader._pipeline.grade import graded
from grader._plugins.contracts import KitTarget
from grader._plugins.registry import installed
from grader._support.errors import InputError
from grader._support.files import write_atomically
from grader._support.translation import COMPILED, SOURCE, tr

from .engine import compiled_catalogues, engine_wheel, providers_of
from .independence import require_working
from .packages import public_package


def kit_files(suite: Suite, target: KitTarget) -> dict[str, bytes]:
    assignment = suite.assignment
    if problem := next(import_problems(assignment), None):
        raise InputError(problem)
    _refuse_solved_starter(suite)
    shipped = suite if target.private else _public(suite)
    wheel_name, wheel = engine_wheel(assignment, [*target.plugins, *_language_plugins(suite)])
    requirements = [f"./{FOLDER}/{wheel_name}", *providers_of(assignment.settings.allowed_packages)]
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
    for path in () if suite.assignment.is_package else suite.assignment.folder.glob("starter.*"):
        result = graded(suite, Submission("", {path.name: path.read_bytes()}), ())
        if result.max_score and result.raw_score == result.max_score:
            raise InputError(
                tr("{path} earns full marks; take the solution out of it first", path=path)
            )


def _starting_files(suite: Suite) -> dict[str, bytes]:
    files = dict(suite.stored.functions[0].program.attachments)
    for key, text in starters(suite).items():
        files[suite.assignment.name + key if key.startswith(".") else key] = text.encode()
    return files


def _language_plugins(suite: Suite) -> list[str]:
    if not suite.stored.is_program:
        return []
    hooks = installed().manager.hook.grader_languages.get_hookimpls()
    return [each.function.__module__ for each in hooks]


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
    functions = tuple(_for_replay(_with_public_probes(function)) for function in stored.functions)
    if suite.assignment.is_package:
        with_validator = suite.assignment.settings.public_validator
        functions = (public_package(functions[0], with_validator=with_validator),)
    # The suite's own digests cover the second seed, and would confirm a guess at it.
    digest = hashlib.sha256(msgspec.json.encode(functions)).hexdigest()
    points = {c.id: suite.points[c.id] for function in functions for c in function.checks}
    if functions[0].program.lacks_validator:  # A score would call some right output wrong.
        points = dict.fromkeys(points, Fraction(0))
    stored = StoredSuite(
        digest=digest,
        source="",
        seeds=stored.seeds,
        functions=functions,
        python=sys.version_info[:2],
        hidden_points=total_of(worth - points.get(key, 0) for key, worth in suite.points.items()),
    )
    return with_fields(suite, stored=stored, points=points)


def _with_public_probes(function: StoredFunction) -> StoredFunction:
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


def _for_replay(function: StoredFunction) -> StoredFunction:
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


def _without_attachments(stored: StoredSuite) -> StoredSuite:
    """They are files of the kit already, and every check would load them."""
    functions = (replace(f, program=replace(f.program, attachments={})) for f in stored.functions)
    return replace(stored, functions=tuple(functions))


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
        write_suite(_without_attachments(suite.stored), folder / SUITE_FILE)
        require_working(suite, folder)
        return files | {SUITE_FILE: (folder / SUITE_FILE).read_bytes()}
