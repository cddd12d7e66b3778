"""Building a package's stored program: its samples are public, and its secret data is hidden."""

import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from grader import InputError
from grader.provisional.kinds import Assignment, StoredCase, StoredCheck, encode
from grader.provisional.support import suggest
from grader.translation import phrase

from ...programs.stored import Comparison, as_saved_text
from ..stored import StoredPackage
from .files import Package
from .groups import Group, current_groups, legacy_groups, pass_fail_groups
from .problem import read_problem, unsupported, words
from .programs import included_files, validators_of
from .settings import inherited, own_settings, require_understood, scoring_of
from .statement import handed_out, sample_of, statements_of, students_output
from .timing import timing_of

_NAME = "program"  # Stands where a function's name would, as in the check `program.sample`.
# Any other check is titled by its path, which reads the same in every language.
_TITLES = {"sample": phrase("Solves the samples"), "secret": phrase("Solves the secret cases")}

_SWITCHES = ("case_sensitive", "space_change_sensitive")
_TOLERANCES = {
    "float_tolerance": ("absolute", "relative"),
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
}


class Cases:
    """Serves one build. `comparisons` and `outputs` grow as it goes."""

    def __init__(self, package: Package, *, validators: int) -> None:
        self._package, self._validators = package, validators
        self._folders: dict[Path, dict[str, Any]] = {}
        self.comparisons: list[Comparison] = []
        self.outputs: dict[str, str] = {}

    def read(self, file: Path) -> StoredCase:
        if not (answer := file.with_suffix(".ans")).is_file():
            raise InputError(f"{file} has no answer; add {answer.name}")
        if (comparison := self._comparison(file)) not in self.comparisons:
            self.comparisons.append(comparison)
        label = file.relative_to(self._package.data).with_suffix("").as_posix()
        if self._validators and (output := students_output(file)) is not None:
            self.outputs[label] = encode(output)
        return StoredCase(
            encode([as_saved_text(file.read_bytes())]),
            encode(as_saved_text(answer.read_bytes())),
            label=label,
            comparison=self.comparisons.index(comparison),
        )

    def _comparison(self, file: Path) -> Comparison:
        if file.parent not in self._folders:
            self._folders[file.parent] = inherited(self._package, file.parent)
        own_file = file.with_suffix(".yaml")
        settings = self._folders[file.parent] | own_settings(self._package, own_file)
        if settings.get("args") or file.with_suffix(".files").exists():
            unsupported(file, "a case with arguments or files", "give it all as standard input")
        own = settings.get("output_validator_args")
        if isinstance(own, dict):
            if self._validators > 1:
                unsupported(file.parent, "choosing a validator by name", "keep one validator")
            own = own.get("flags")
        flags = (*words(self._package.problem.validator_flags), *words(own))
        if self._validators:
            return Comparison(ignore_case=True, arguments=flags)
        try:
            return default_validator(flags)
        except ValueError as error:
            raise InputError(f"{self._package.folder}: in the validator's flags, {error}") from None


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
    seconds, paces, warnings = timing_of(package, assignment, function)
    timed = tuple(replace(check, seconds=seconds) for check in checks)
    return replace(function, checks=timed, paces=paces), warnings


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


def default_validator(flags: Sequence[str]) -> Comparison:
    """Read the flags of the format's own validator. Raises ValueError."""
    tolerances: dict[str, float] = {}
    rest = iter(flags)
    for flag in rest:
        if flag in _TOLERANCES:
            tolerances |= dict.fromkeys(_TOLERANCES[flag], _tolerance(flag, next(rest, "")))
        elif flag not in _SWITCHES:
            raise ValueError(f"{flag!r} is unknown; {suggest(flag, [*_SWITCHES, *_TOLERANCES])}")
    return Comparison(
        ignore_case="case_sensitive" not in flags,
        exact_spacing="space_change_sensitive" in flags,
        absolute=tolerances.get("absolute"),
        relative=tolerances.get("relative"),
    )


def _tolerance(flag: str, text: str) -> float:
    try:
        if 0 <= float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise ValueError(f"{flag} must be followed by a number such as 1e-6, not {text!r}")
