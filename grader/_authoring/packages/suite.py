"""Building a package's stored program: its samples are public, and its secret data is hidden."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from grader._assignments.package import PackageLimits, Problem, read_problem
from grader._model.assignment import PACKAGE_FILE, Assignment
from grader._model.program import PROGRAM, StoredProgram
from grader._model.suite import StoredCheck, StoredFunction
from grader._support.errors import did_you_mean
from grader._support.yaml import read_yaml

from .cases import Cases
from .files import Package
from .groups import Group, groups_of
from .programs import included_files, validators_of
from .statement import statement
from .timing import timing_of


def stored_package(assignment: Assignment) -> tuple[StoredFunction, list[str]]:
    """Return it, and warnings for its author."""
    package = Package(assignment.folder, read_problem(assignment.folder))
    package.require_small()
    groups, validators = groups_of(package), tuple(validators_of(package))
    cases = Cases(package, has_validator=bool(validators))
    checks = [*_checks(groups, cases, package.folder / "data")]
    samples = [case for check in checks if not check.hidden for case in check.public]
    program = StoredProgram(
        comparisons=tuple(cases.comparisons),
        validators=validators,
        included=included_files(package),
        statement=statement(package, assignment.title, samples),
        output_mb=package.problem.bounds.output,
    )
    function = StoredFunction(
        PROGRAM, ("input",), checks=tuple(checks), kind="program", program=program
    )
    timing = timing_of(package, assignment, function)
    timed = tuple(replace(check, seconds=timing.seconds) for check in checks)
    function = replace(function, checks=timed, program=replace(program, paces=timing.paces))
    return function, [*_misspellings(package.folder / PACKAGE_FILE), *timing.warnings]


def _checks(groups: Sequence[Group], cases: Cases, data: Path) -> Iterator[StoredCheck]:
    ids: dict[Path, str] = {}
    for group in groups:
        place = group.path.relative_to(data).as_posix().removesuffix(".in")
        name = re.sub(r"\W", "_", place.removeprefix("secret/"))
        key = f"{PROGRAM}.{name if name.isidentifier() else f'secret_{name}'}"
        while key in ids.values():
            key += "_"
        requires = (ids[p] for p in ids if any(map(p.is_relative_to, group.requires)))
        title = {"sample": "Solves the samples", "secret": "Solves the secret cases"}.get(place)
        yield StoredCheck(
            *(key, title or f"Solves {place}", "correctness", None, place.startswith("secret"), ""),
            public=tuple(map(cases.read, group.inputs)),
            fresh=(),
            points=group.points,
            requires=tuple(requires),
        )
        ids[group.path] = key


def _misspellings(file: Path) -> Iterator[str]:
    """Other tools have keys of their own, so only one that is nearly ours gets a warning."""
    written = read_yaml(file, dict[str, Any])
    for keys, kind in (written, Problem), (written.get("limits") or {}, PackageLimits):
        for key in keys.keys() - {*kind.__struct_fields__, *_UNUSED}:
            if question := did_you_mean(key, kind.__struct_fields__):
                yield f"{file}: the key {key!r} is ignored; {question}"


_UNUSED = ("license", "source", "version", "libraries", "validator", "compilation_time")
