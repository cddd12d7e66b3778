"""Reading the problem.yaml of a folder in the ICPC problem package format."""

import re
from pathlib import Path
from typing import Annotated, Any, NoReturn

from msgspec import Meta, Struct

from grader._model.assignment import PACKAGE_FILE
from grader._model.settings import Limits, Positive, Settings
from grader._plugins.languages import language_named
from grader._support.errors import InputError
from grader._support.text import text_of
from grader._support.yaml import place_of, read_yaml

_LEGACY = ("legacy", "legacy-icpc")
_CURRENT = ("2025-09", "2025-09-draft", "2023-07", "2023-07-draft")
_SUPPORTED = ("pass-fail", "scoring", "default", "custom")
_LEAST_MB = 64


class Multipliers(Struct, frozen=True):
    ac_to_time_limit: Positive = 2
    time_limit_to_tle: Positive = 1.5


class PackageLimits(Struct, frozen=True):
    memory: Annotated[int, Meta(gt=0, le=1_000_000)] = 2048
    output: Positive = 8
    time_limit: Positive | None = None
    time_resolution: Positive = 1
    time_multipliers: Multipliers = Multipliers()
    time_multiplier: Positive = 5  # This and the next are the legacy format's.
    time_safety_margin: Positive = 2


class Problem(Struct, frozen=True):
    problem_format_version: str = "legacy"
    name: Any = ""
    type: str | tuple[str, ...] = "pass-fail"
    validation: str = "default"
    validator_flags: str | None = None
    limits: PackageLimits | None = None
    languages: str | tuple[str, ...] = "all"
    constants: dict[str, Any] | None = None
    allow_file_writing: bool = False
    scoring: dict[str, Any] | None = None
    grading: dict[str, Any] | None = None  # An older name for `scoring`.

    @property
    def is_legacy(self) -> bool:
        return self.problem_format_version in _LEGACY

    @property
    def is_scored(self) -> bool:
        return "scoring" in words(self.type)

    @property
    def bounds(self) -> PackageLimits:
        return self.limits or PackageLimits()


def read_problem(folder: Path) -> Problem:
    file = folder / PACKAGE_FILE
    problem = read_yaml(file, Problem)
    if problem.problem_format_version not in (*_LEGACY, *_CURRENT):
        what = f"the format's version {problem.problem_format_version}"
        unsupported(place_of(file, "problem_format_version"), what, "legacy and 2025-09 are")
    for key in ("type", "validation"):
        for word in words(getattr(problem, key)):
            if word not in _SUPPORTED:
                what = "a validator that gives scores" if word == "score" else f"the kind {word}"
                unsupported(place_of(file, key), what)
    if problem.allow_file_writing:
        unsupported(place_of(file, "allow_file_writing"), "a program that writes files")
    if (problem.scoring or problem.grading or {}).get("objective") == "min":
        unsupported(file, "a score that is to be made as low as possible")
    return problem


def package_settings(folder: Path) -> Settings:
    problem = read_problem(folder)
    codes = () if problem.languages == "all" else words(problem.languages)
    allowed = tuple(dict.fromkeys(filter(None, map(language_for, codes))))
    if codes and not allowed:
        place = place_of(folder / PACKAGE_FILE, "languages")
        raise InputError(f"{place}: none of its languages is installed; see `grader doctor`")
    return Settings(
        name=re.sub(r"[^\w-]+", "_", folder.resolve().name).lstrip("-"),
        title=_title(folder, problem.name),
        limits=Limits(memory_mb=max(_LEAST_MB, problem.bounds.memory)),
        languages=allowed,
    )


def language_for(code: str) -> str:
    """Turn the format's code for a language into our name, or nothing if we lack it."""
    language = language_named("python" if code == "python3" else code)
    return language.name if language else ""


def statement_of(folder: Path) -> tuple[str, str]:
    """Return its text and its suffix. English comes first, and then Markdown."""
    places = (folder / name for name in ("statement", "problem_statement"))
    files = [p for place in places for p in place.glob("problem*") if p.suffix in (".md", ".tex")]
    for file in sorted(files, key=lambda p: (p.stem not in ("problem", "problem.en"), p.suffix, p)):
        if file.is_file() and file.resolve().is_relative_to(folder.resolve()):
            return text_of(file.read_bytes()) or "", file.suffix
    return "", ""


def words(value: object) -> tuple[str, ...]:
    """The format has lists in both forms: as a list, and as words on a line."""
    return tuple(map(str, value) if isinstance(value, list | tuple) else str(value or "").split())


def unsupported(place: object, what: str, advice: str = "") -> NoReturn:
    advice = advice or "only problems that give one input and judge one output can be graded"
    raise InputError(f"{place}: {what} is not supported; {advice}")


def _title(folder: Path, name: object) -> str:
    if isinstance(name, dict):
        name = name.get("en") or next(iter(name.values()), "")
    written = None if name else re.search(r"\\problemname\{(.*)\}", statement_of(folder)[0])
    return str(written[1] if written else name or "")
