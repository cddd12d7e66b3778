"""Reading the problem.yaml of a folder in the ICPC problem package format."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Annotated, Any, NoReturn

from msgspec import Meta, Struct

from grader import InputError
from grader.provisional.kinds import Limits, Positive, Settings, language_named
from grader.provisional.support import ENGLISH, place_of, read_yaml, suggest, text_of

from .. import PACKAGE_FILE

_LEGACY = ("legacy", "legacy-icpc")
_CURRENT = ("2025-09", "2025-09-draft", "2023-07", "2023-07-draft")
_SUPPORTED = {"type": ("pass-fail", "scoring"), "validation": ("default", "custom")}
# These change no verdict. Those of the last line are BAPCtools' own.
_DESCRIPTIONS = (
    *("uuid", "version", "credits", "author", "source", "source_url", "license", "rights_owner"),
    *("keywords", "embargo_until", "embargo-until"),
    *("verified", "comment"),
)
_TOOLS_LIMITS = ("generator_time", "visualizer_time")
_MAX_STATEMENT_BYTES = 200_000
_PLAIN_TITLE = re.compile(r"(?m)^%% *plainproblemname:(.+)")
_TITLE = re.compile(r"(?m)^[ \t]*\\problemname\{((?:[^{}\n]|\{[^{}\n]*\})+)\}")

Scalar = int | float | Annotated[str, Meta(max_length=1000)]


class Multipliers(Struct, frozen=True, forbid_unknown_fields=True):
    ac_to_time_limit: Positive = 2
    time_limit_to_tle: Positive = 1.5


class PackageLimits(Struct, frozen=True):
    memory: Annotated[int, Meta(ge=64, le=1_000_000)] = 2048
    output: Positive = 8
    time_limit: Positive | None = None
    time_resolution: Positive = 1
    time_multipliers: Multipliers = Multipliers()
    time_multiplier: Positive = 5  # This and the next are the legacy format's.
    time_safety_margin: Positive = 2
    # Compilers and validators always get this much, so a package may ask for no more.
    compilation_time: Annotated[float, Meta(le=60)] = 60
    compilation_memory: Annotated[float, Meta(le=2048)] = 2048
    validation_time: Annotated[float, Meta(le=60)] = 60
    validation_memory: Annotated[float, Meta(le=2048)] = 2048
    validation_output: Annotated[float, Meta(le=64)] = 64


class Problem(Struct, frozen=True):
    problem_format_version: str = "legacy"
    name: Scalar | dict[str, Scalar] | None = None
    type: str | tuple[str, ...] = "pass-fail"
    validation: str = "default"
    validator_flags: str | None = None
    limits: PackageLimits | None = None
    languages: str | tuple[str, ...] = "all"
    constants: dict[str, Scalar | dict[str, Scalar]] | None = None
    allow_file_writing: bool = False
    scoring: dict[str, Scalar] | None = None
    grading: dict[str, Scalar] | None = None  # Another name for `scoring`.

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
    for key, supported in _SUPPORTED.items():
        for word in words(getattr(problem, key)):
            if word not in supported:
                what = "a validator that gives scores" if word == "score" else f"the kind {word}"
                unsupported(place_of(file, key), what)
    if problem.allow_file_writing:
        unsupported(place_of(file, "allow_file_writing"), "a program that writes files")
    written = read_yaml(file, dict[str, Any])
    require_known(file, written, (*Problem.__struct_fields__, *_DESCRIPTIONS))
    _require_limits(file, written.get("limits") or {}, is_legacy=problem.is_legacy)
    _require_scoring(file, problem.scoring or {})
    _require_scoring(file, problem.grading or {})
    return problem


def require_known(file: Path, keys: Iterable[str], known: Collection[str]) -> None:
    for key in keys:
        if key not in known:
            raise InputError(
                f"{file}: unknown key {key!r}, which might change a verdict; {suggest(key, known)}"
            )


def _require_limits(file: Path, keys: Collection[str], *, is_legacy: bool) -> None:
    if "code" in keys:
        unsupported(place_of(file, "limits", "code"), "a limit on the code's size", "remove it")
    others = ("time_multipliers",) if is_legacy else ("time_multiplier", "time_safety_margin")
    known = [key for key in PackageLimits.__struct_fields__ if key not in others]
    require_known(file, keys, (*known, *_TOOLS_LIMITS))


def _require_scoring(file: Path, scoring: dict[str, Scalar]) -> None:
    if scoring.get("objective", "max") != "max":
        unsupported(file, "a score that is to be made as low as possible")
    for key in ("on_reject", "accept_score", "reject_score"):
        if key in scoring:
            advice = "move it to data/testdata.yaml, where on_reject is break or continue"
            unsupported(file, f"{key}, from before the legacy format,", advice)
    require_known(file, scoring, ("objective", "show_test_data_groups", "range"))


def package_settings(folder: Path, language: str) -> Settings:
    problem = read_problem(folder)
    codes = () if problem.languages == "all" else words(problem.languages)
    allowed = tuple(dict.fromkeys(filter(None, map(language_for, codes))))
    if codes and not allowed:
        place = place_of(folder / PACKAGE_FILE, "languages")
        raise InputError(f"{place}: none of its languages is installed; see `grader doctor`")
    return Settings(
        name=re.sub(r"[^\w-]+", "_", folder.resolve().name).lstrip("-"),
        title=_title(folder, problem, language),
        limits=Limits(memory_mb=problem.bounds.memory),
        languages=allowed,
    )


def language_for(code: str) -> str:
    """Turn the format's code for a language into our name, or nothing if we lack it."""
    language = language_named("python" if code == "python3" else code)
    return language.name if language else ""


def statement_files(folder: Path) -> dict[str, Path]:
    """Give one for each language: Markdown if there is any, then TeX, and then PDF."""
    places = (folder / name for name in ("statement", "problem_statement"))
    files = [path for place in places for path in sorted(place.glob("problem.*"))]
    found: dict[str, Path] = {}
    for suffix in ("md", "tex", "pdf"):
        for file in files:
            name = re.fullmatch(rf"problem(?:\.([a-z]{{2,3}}(?:-\w\w)?))?\.{suffix}", file.name)
            if name and file.is_file() and file.resolve().is_relative_to(folder.resolve()):
                found.setdefault(name[1] or ENGLISH, file)
    return found


def text_in(file: Path) -> str:
    if file.stat().st_size > _MAX_STATEMENT_BYTES:
        raise InputError(f"{file} is over {_MAX_STATEMENT_BYTES // 1000} kB; shorten it")
    content = file.read_bytes()
    return re.sub(r"\r\n?", "\n", text_of(content) or content.decode(errors="replace"))


def _title(folder: Path, problem: Problem, language: str) -> str:
    titles = {}
    for code, file in statement_files(folder).items():
        text = text_in(file) if file.suffix == ".tex" else ""
        if written := _PLAIN_TITLE.search(text) or _TITLE.search(text):
            titles[code] = written[1].strip()
    if name := problem.name:
        names = name if isinstance(name, dict) else {ENGLISH: name}
        titles |= {code: str(title) for code, title in names.items()}
    return titles[nearest_language(titles, language)] if titles else ""


def nearest_language(offered: Collection[str], language: str) -> str:
    """Choose that language, in any region's form, or else English, or else the first."""
    wanted = language.replace("_", "-")

    def distance(code: str) -> tuple[bool, ...]:
        base = code.partition("-")[0]
        return code != wanted, base != wanted.partition("-")[0], base != ENGLISH

    return min(offered, key=distance)


def words(value: object) -> tuple[str, ...]:
    """The format has lists in both forms: as a list, and as words on a line."""
    return tuple(map(str, value) if isinstance(value, list | tuple) else str(value or "").split())


def unsupported(place: object, what: str, advice: str = "") -> NoReturn:
    advice = advice or "only problems that give one input and judge one output can be graded"
    raise InputError(f"{place}: {what} is not supported; {advice}")
