"""A package's own programs: its validators, its included files and its filed submissions."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct, ValidationError, convert
from msgspec.structs import replace

from grader import InputError, Submission, submission_from
from grader.provisional.kinds import Ungradable, language_of, source_text, suffix_of
from grader.provisional.support import read_yaml

from ...programs.choosing import program_in
from ...programs.stored import ProgramCode
from .files import Package
from .problem import language_for, unsupported, words

_ANY = ("AC", "WA", "TLE", "RTE")
_PYTHON_2 = re.compile(rb"#!.*python2")
_UNLINKED = re.compile(r".*\.(a|o|so|dll|lib)|.*/.*\.jar")
_AS_SOURCE = "give it as source files in a language that `grader doctor` lists"


class Expectation(Struct, frozen=True):
    """Every case must get a verdict that is `permitted`, and some case one that is `required`."""

    permitted: tuple[str, ...] = _ANY
    required: tuple[str, ...] = _ANY
    score: float | tuple[float, float] | None = None
    use_for_time_limit: str = ""
    entrypoint: str = ""
    language: str = ""
    message: str = ""


_FOLDERS = {
    "accepted": Expectation(("AC",)),
    "rejected": Expectation(required=("WA", "TLE", "RTE")),
    "wrong_answer": Expectation(("AC", "WA"), ("WA",)),
    "time_limit_exceeded": Expectation(("AC", "TLE"), ("TLE",)),
    "run_time_error": Expectation(("AC", "RTE"), ("RTE",)),
    "brute_force": Expectation(("AC", "RTE", "TLE"), ("RTE", "TLE")),
    "partially_accepted": Expectation(),
}
_LEGACY_FOLDERS = _FOLDERS | {
    "time_limit_exceeded": Expectation(("AC", "WA", "TLE"), ("TLE",)),
    "run_time_error": Expectation(required=("RTE",)),
}


class Filed(NamedTuple):
    name: str  # Its path under submissions/.
    submission: Submission | None  # None if it is in no language that we have.
    expectations: list[Expectation]
    on_cases: list[tuple[str, Expectation]]  # Each for the cases that a pattern matches.


def filed_submissions(package: Package) -> Iterator[Filed]:
    root = package.folder / "submissions"
    file = root / "submissions.yaml"
    written = read_yaml(file, dict[str, dict[str, Any] | None]) if file.is_file() else {}
    rules = read_yaml(file, dict[str, Expectation | None]) if written else {}
    on_cases = {glob: _on_cases(file, rule or {}) for glob, rule in written.items()}
    usual = _LEGACY_FOLDERS if package.problem.is_legacy else _FOLDERS
    for folder in filter(Path.is_dir, package.entries(root)):
        own = usual.get(folder.name)
        if changed := rules.get(folder.name):  # A folder's own name changes what it means.
            keys = (written[folder.name] or {}).keys() & {*Expectation.__struct_fields__}
            own = replace(own or changed, **{key: getattr(changed, key) for key in keys})
        for path in package.entries(folder):
            name = f"{folder.name}/{path.name}"
            more = (r for glob, r in rules.items() if glob != folder.name and matches(glob, name))
            expectations = [each for each in (own, *more) if each]
            partial = [rule for glob in on_cases if matches(glob, name) for rule in on_cases[glob]]
            yield Filed(name, _submission(package, path, name, expectations), expectations, partial)


def validators_of(package: Package) -> Iterator[ProgramCode]:
    older, newer = (package.folder / name for name in ("output_validators", "output_validator"))
    paths = package.entries(older)
    if inside := package.entries(newer):  # Drafts of the format had a folder more.
        paths += inside if len(inside) == 1 and inside[0].is_dir() else [newer]
    is_asked_for = "custom" in words(package.problem.validation)
    if is_asked_for and not paths:
        raise InputError(f"{older} has no validator, but problem.yaml asks for a custom one")
    if paths and package.problem.is_legacy and not is_asked_for:
        raise InputError(
            f"{paths[0]} would not be used; add `validation: custom` to problem.yaml, or remove it"
        )
    for path in paths:
        files = package.sources(path)
        if {"build", "run"} & files.keys():
            unsupported(path, "a validator with a build or run script", _AS_SOURCE)
        try:
            yield program_in(submission_from("", files), "main")[0]
        except Ungradable as error:
            raise InputError(
                f"{path} cannot be used as a validator ({error}); {_AS_SOURCE}"
            ) from None


def included_files(
    package: Package,
) -> tuple[dict[str, dict[str, str]], dict[str, dict[str, bytes]]]:
    """Give the code as text, and the other files byte for byte. Both are by language."""
    code: dict[str, dict[str, str]] = {}
    data: dict[str, dict[str, bytes]] = {}
    for folder in package.entries(package.folder / "include"):
        if folder.is_file():
            raise InputError(f"{folder} would not be included; move it into include/default")
        if (language := language_for(folder.name)) or folder.name == "default":
            files = package.sources(folder)
            for name in filter(_UNLINKED.fullmatch, files):
                unsupported(
                    folder / name, "such a library", "include its source, or a jar at the top"
                )
            code[language] = {n: t for n in files if suffix_of(n) and (t := source_text(files[n]))}
            data[language] = {name: files[name] for name in files if name not in code[language]}
    return code, data


def _submission(
    package: Package, path: Path, name: str, expectations: list[Expectation]
) -> Submission | None:
    if path.is_file() and not language_of(path.name):
        return None
    found = submission_from(name, package.sources(path))
    if any(each.language and not language_for(each.language) for each in expectations):
        return None
    if not any(map(language_of, found.files)) or any(map(_PYTHON_2.match, found.files.values())):
        return None
    starts = (each.entrypoint for each in expectations if each.entrypoint in found.files)
    return replace(found, main=next(starts, ""))


def _on_cases(file: Path, rule: dict[str, Any]) -> list[tuple[str, Expectation]]:
    found = []
    for key in sorted(rule.keys() - {*Expectation.__struct_fields__, "authors", "model_solution"}):
        try:
            found.append((key, convert(rule[key], Expectation, strict=False)))
        except ValidationError as error:
            raise InputError(
                f"{file}: {key} is neither a known key nor a rule for some cases ({error})"
            ) from None
    return found


def matches(glob: str, name: str) -> bool:
    pattern = re.escape(glob).replace(r"\*", "[^/]*")
    pattern = re.sub(r"\\\{(.*?)\\\}", lambda m: f"(?:{m[1].replace(',', '|')})", pattern)
    return bool(re.match(f"{pattern}(/|$)", name))
