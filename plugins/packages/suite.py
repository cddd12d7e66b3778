"""Building a package's stored program: its samples are public, and its secret data is hidden."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from grader import InputError
from grader.provisional.kinds import Assignment, StoredCheck
from grader.translation import phrase

from .attachments import handed_out
from .cases import Cases
from .files import Package
from .groups import Group, current_groups, pass_fail_groups
from .legacy_groups import legacy_groups
from .problem import read_problem
from .programs import included_files, validators_of
from .settings import require_understood, scoring_of
from .statement import sample_of, statements_of
from .stored import StoredPackage
from .timing import timing_of

_NAME = "program"  # Stands where a function's name would, as in the check `program.sample`.
# Any other check is titled by its path, which reads the same in every language.
_TITLES = {"sample": phrase("Solves the samples"), "secret": phrase("Solves the secret cases")}


def stored_package(assignment: Assignment) -> tuple[StoredPackage, list[str]]:
    """Return it, and warnings for its author."""
    package = Package(assignment.folder, read_problem(assignment.folder))
    package.require_small()
    groups, validators = _groups(package), tuple(validators_of(package))
    cases = Cases(package, validators=len(validators))
    checks = [*_checks(groups, cases, package.data)]
    statements, pictures = statements_of(package)
    starters, attachments = handed_out(package, pictures)
    included, included_data = included_files(package)
    function = StoredPackage(
        _NAME,
        ("input",),
        checks=tuple(checks),
        comparisons=tuple(cases.comparisons),
        validators=validators,
        included=included,
        included_data=included_data,
        starters=starters,
        attachments=attachments,
        statements=statements,
        samples=tuple(map(sample_of, package.inputs(package.data / "sample"))),
        outputs=cases.outputs,
        output_mb=package.problem.bounds.output,
    )
    timing = timing_of(package, assignment, function)
    timed = tuple(replace(check, seconds=timing.seconds) for check in checks)
    function = replace(function, checks=timed, paces=timing.paces)
    return function, list(timing.warnings)


def _groups(package: Package) -> list[Group]:
    folders = package.data / "sample", package.data / "secret"
    sample, secret = (Group(folder, package.inputs(folder), 0) for folder in folders)
    if not secret.inputs:
        raise InputError(f"{secret.path} has no test case; add pairs of .in and .ans files")
    scoring = scoring_of(package)
    require_understood(package, scoring)
    rules = {"pass-fail": pass_fail_groups, "legacy": legacy_groups, "current": current_groups}
    return [group for group in rules[scoring](package, sample, secret) if group.inputs]


def _checks(groups: Sequence[Group], cases: Cases, data: Path) -> Iterator[StoredCheck]:
    ids: dict[Path, str] = {}
    for group in groups:
        place = group.path.relative_to(data).as_posix().removesuffix(".in")
        name = re.sub(r"\W", "_", place.removeprefix("secret/"))
        key = f"{_NAME}.{name if name.isidentifier() else f'secret_{name}'}"
        while key in ids.values():
            key += "_"
        requires = (ids[p] for p in ids if any(map(p.is_relative_to, group.requires)))
        title = _TITLES.get(place, place)
        yield StoredCheck(
            *(key, title, "correctness", None, place.startswith("secret"), ""),
            public=tuple(map(cases.read, group.inputs)),
            fresh=(),
            points=group.points,
            requires=tuple(requires),
        )
        ids[group.path] = key
