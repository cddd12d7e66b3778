"""Reading the YAML files under data/, and refusing whatever in a package we would pass over."""

import re
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from grader import InputError
from grader.provisional.support import read_yaml, suggest

from .files import Package
from .problem import Scalar, require_known, unsupported, words

LEGACY_FILE, GROUP_FILE = "testdata.yaml", "test_group.yaml"
JUDGED = ("sample", "secret")
AGGREGATIONS = ("sum", "avg", "min", "max")
VERDICT_MODES = ("worst_error", "first_error", "no_errors")  # The last is an older spelling.
Scoring = Literal["pass-fail", "legacy", "current"]

_FORGIVING = ("always_accept", "accept_if_any_accepted")
_GRADER_FLAGS = (*_FORGIVING, *AGGREGATIONS, "ignore_sample", *VERDICT_MODES)
_CASE_KEYS = (
    *("args", "output_validator_args"),
    # The rest change no verdict.
    *("input_validator_args", "input_validator_flags", "full_feedback", "hint", "description"),
    *("input_visualizer_args", "output_visualizer_args"),
)
_LEGACY_KEYS = ("on_reject", "grading", "grader_flags", "range")
_LEGACY_SCORES = ("accept_score", "reject_score")
_CURRENT_SCORES = ("max_score", "score_aggregation", "require_pass")
# With these cases, authors test their own tools. No submission is run on them.
_UNJUDGED = re.compile(r"(in)?valid_(input|output|answer)s?|bad|fuzz|testing_tool_test")
_NAME = re.compile(r"\w[\w.-]*", re.ASCII)
_NO_STATIC = "remove it, and judge the code by hand"

_Words = Scalar | list[Scalar] | None


class _Types(Struct):
    on_reject: Literal["break", "continue"] = "break"
    grading: Literal["default", "custom"] = "default"
    grader_flags: _Words = None
    require_pass: _Words = None
    output_validator_args: _Words = None
    output_validator_flags: _Words | dict[Literal["name", "flags"], str] = None


def own_settings(package: Package, file: Path) -> dict[str, Any]:
    if not file.is_file():
        return {}
    read_yaml(file, _Types, package.filled)
    settings = read_yaml(file, dict[str, Any], package.filled)
    if "output_validator_flags" in settings:
        settings.setdefault("output_validator_args", settings.pop("output_validator_flags"))
    return settings


def inherited(package: Package, folder: Path) -> dict[str, Any]:
    """Gather the settings that hold in a folder under data/. The nearest one's come last."""
    settings = inherited(package, folder.parent) if folder != package.data else {}
    for name in (LEGACY_FILE, GROUP_FILE):
        settings |= own_settings(package, folder / name)
    return settings


def scoring_of(package: Package) -> Scoring:
    if not package.problem.is_scored:
        return "pass-fail"
    # Drafts of the present format still had the legacy format's groups.
    files = (path for path in _judged_files(package) if path.name == LEGACY_FILE)
    keys = {key for file in files for key in own_settings(package, file)}
    is_legacy = package.problem.is_legacy or keys & {*_LEGACY_KEYS, *_LEGACY_SCORES}
    return "legacy" if is_legacy else "current"


def require_understood(package: Package, scoring: Scoring) -> None:
    if package.entries(static := package.folder / "static_validator"):
        unsupported(static, "a static validator", _NO_STATIC)
    ini = package.folder / "domjudge-problem.ini"
    if ini.is_file() and (
        key := re.search(rb"(?m)^special_\w+(?= *= *['\"]?\w)", ini.read_bytes())
    ):
        unsupported(ini, key[0].decode(), "put the validator and its flags in the package")
    for file in _judged_files(package):
        if file.suffix == ".in":
            _require_judged(package, file)
        elif file.suffix == ".interaction":
            unsupported(file, "an interaction")
        elif file.name in (LEGACY_FILE, GROUP_FILE):
            _require_followed(package, file, scoring)
        elif file.suffix in (".ans", ".yaml") and not file.with_suffix(".in").is_file():
            raise InputError(f"{file} belongs to no test case; add {file.stem}.in, or remove it")
        elif file.suffix == ".yaml":
            require_known(file, own_settings(package, file), _CASE_KEYS)
        elif file.suffix == ".yml":
            raise InputError(f"{file} would not be read; end its name with .yaml")


def _judged_files(package: Package) -> list[Path]:
    data = package.data
    return [p for p in package.walk(data) if not _UNJUDGED.fullmatch(p.relative_to(data).parts[0])]


def _require_judged(package: Package, file: Path) -> None:
    parts = file.relative_to(package.data).parts
    if parts[0] not in JUDGED:
        raise InputError(f"{file} is in neither data/sample nor data/secret; move it, or remove it")
    if not package.problem.is_legacy and not all(map(_NAME.fullmatch, parts)):
        raise InputError(
            f"{file} has a name that judges pass over; use only a-z, A-Z, digits, and _ . -"
        )


def _require_followed(package: Package, file: Path, scoring: Scoring) -> None:
    settings = own_settings(package, file)
    for key in settings:
        if key in ("static_validation_score", "static_validator_args"):
            unsupported(f"{file}: {key}", "a static validator", _NO_STATIC)
        if key == "scoring":
            advice = f"write max_score and score_aggregation in a {GROUP_FILE}"
            unsupported(file, "the key scoring, from a draft of the format,", advice)
        if fault := _misplaced(package, file, key, scoring):
            raise InputError(f"{file}: {key} {fault}")
    require_known(file, settings, (*_CASE_KEYS, *_LEGACY_KEYS, *_LEGACY_SCORES, *_CURRENT_SCORES))
    if settings.get("grading") == "custom":
        unsupported(file, "a custom grader", "score groups with grader_flags")
    for flag in words(settings.get("grader_flags")):
        if flag not in _GRADER_FLAGS:
            raise InputError(
                f"{file}: unknown grader flag {flag!r}; {suggest(flag, _GRADER_FLAGS)}"
            )
        if flag in _FORGIVING and scoring == "pass-fail":
            unsupported(file, f"{flag} in a pass-fail problem", "remove it, or set `type: scoring`")


def _misplaced(package: Package, file: Path, key: str, scoring: Scoring) -> str:
    """Say why a rule of scoring would have no effect in this file."""
    if scoring == "pass-fail" and key in (*_LEGACY_SCORES, *_CURRENT_SCORES):
        return "is for scoring problems; remove it, or set `type: scoring` in problem.yaml"
    if scoring == "current" and key in (*_LEGACY_KEYS, *_LEGACY_SCORES):
        return "belongs to the legacy format; score groups with max_score and score_aggregation"
    if scoring == "legacy" and key in _CURRENT_SCORES:
        return "belongs to the 2025-09 format, but this package is scored by the legacy rules"
    is_group = file.name == GROUP_FILE and package.data / "secret" in file.parents[:2]
    if key in _CURRENT_SCORES and not is_group:
        return f"belongs in the {GROUP_FILE} of data/secret, or of a folder directly in it"
    return ""
