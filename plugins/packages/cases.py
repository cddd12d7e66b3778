"""Reading a package's test cases, each with the way in which its output is compared."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from grader import InputError
from grader.provisional.kinds import StoredCase, encode
from grader.provisional.support import suggest

from ..programs.stored import Comparison, as_saved_text
from .files import Package
from .problem import unsupported, words
from .settings import inherited, own_settings
from .statement import students_output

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
