"""Turning a package's groups, and their rules of scoring, into checks that are all or nothing."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from grader._assignments.package import unsupported, words
from grader._support.errors import InputError
from grader._support.yaml import read_yaml

from .files import Package

LEGACY_FILE, GROUP_FILE = "testdata.yaml", "test_group.yaml"
_FULL_SCORE = 100
_INSTEAD = "give each group a fixed score"


class Group(NamedTuple):
    """Cases that earn their points together. `path` is their folder, or the one case's input."""

    path: Path
    inputs: list[Path]
    points: float
    requires: tuple[Path, ...] = ()


def groups_of(package: Package) -> list[Group]:
    data = package.folder / "data"
    sample, secret = (Group(p, package.inputs(p), 0) for p in (data / "sample", data / "secret"))
    if not secret.inputs:
        raise InputError(f"{secret.path} has no test case; add pairs of .in and .ans files")
    names = {path.name for path in package.walk(data)}
    if not package.problem.is_scored:
        found = [sample, secret._replace(points=_FULL_SCORE, requires=(sample.path,))]
    # Drafts of the present format still had the legacy format's groups.
    elif package.problem.is_legacy or (LEGACY_FILE in names and GROUP_FILE not in names):
        found = [*_legacy_root(package, sample, secret)]
    else:
        found = [sample, *_current(package, secret.path, None)]
    return [group for group in found if group.inputs]


def inherited(package: Package, folder: Path) -> dict[str, Any]:
    """Gather the settings that hold in a folder under data/. The nearest one's come last."""
    above = inherited(package, folder.parent) if folder != package.folder / "data" else {}
    return above | own_settings(folder / LEGACY_FILE) | own_settings(folder / GROUP_FILE)


def own_settings(file: Path) -> dict[str, Any]:
    return read_yaml(file, dict[str, Any]) if file.is_file() else {}


def _number(place: Path, settings: dict[str, Any], key: str, default: float | None) -> float:
    value = settings.get(key, default)
    if value in (None, "unbounded"):
        unsupported(place, "a group with no max_score", _INSTEAD)
    if not isinstance(value, int | float) or not 0 <= value <= 1e6:
        raise InputError(f"{place}: {key} must be a number from 0 to 1,000,000, not {value!r}")
    return value


def _current(package: Package, folder: Path, required: tuple[Path, ...] | None) -> Iterator[Group]:
    file, inputs, is_top = folder / GROUP_FILE, package.inputs(folder), required is None
    settings = own_settings(file)
    points = _number(file, settings, "max_score", _FULL_SCORE if is_top else None)
    named = [package.folder / "data" / name for name in words(settings.get("require_pass"))]
    for path in named:
        if not path.is_dir() or str(path) >= str(folder):
            raise InputError(f"{file}: require_pass names {path.name}, which is no earlier group")
    required = (*(required or ()), *named)
    parts = [path for path in package.entries(folder) if is_top and (path / GROUP_FILE).is_file()]
    rule = settings.get("score_aggregation", "sum" if is_top else "pass-fail")
    if rule not in ("sum", "min", "pass-fail"):
        raise InputError(f"{file}: score_aggregation must be pass-fail, sum or min, not {rule!r}")
    if "static_validation_score" in settings or (parts and rule == "min"):
        unsupported(file, "this way of scoring", _INSTEAD)
    if rule != "sum":
        yield Group(folder, inputs, points, required)
    elif not parts:
        yield from (Group(path, [path], points / len(inputs), required) for path in inputs)
    elif stray := [path for path in inputs if not any(map(path.is_relative_to, parts))]:
        raise InputError(f"{stray[0]} is in no group; move it into one, or add a {GROUP_FILE}")
    else:
        for part in parts:
            yield from _current(package, part, required)


def _legacy_root(package: Package, sample: Group, secret: Group) -> Iterator[Group]:
    settings = inherited(package, package.folder / "data")
    if "ignore_sample" in words(settings.get("grader_flags")):
        yield from (sample, *_legacy(package, secret.path))
    else:
        samples = _legacy(package, sample.path)
        required = () if _goes_on(settings) else tuple(group.path for group in samples)
        yield from samples
        yield from (
            g._replace(requires=g.requires + required) for g in _legacy(package, secret.path)
        )


def _goes_on(settings: dict[str, Any]) -> bool:
    return settings.get("on_reject") == "continue"


def _legacy(package: Package, folder: Path) -> list[Group]:
    settings, file = inherited(package, folder), folder / LEGACY_FILE
    flags = words(settings.get("grader_flags"))
    rule = next((flag for flag in reversed(flags) if flag in ("sum", "avg", "min", "max")), "sum")
    if rule == "max" or settings.get("reject_score"):
        unsupported(file, "a group that scores by max or by reject_score", _INSTEAD)
    each = _number(file, settings, "accept_score", 1)
    children = (
        _legacy(package, path) if path.is_dir() else [Group(path, [path], each)]
        for path in package.entries(folder)
        if path.is_dir() or path.suffix == ".in"
    )
    if not (parts := [groups for groups in children if groups]):
        return []
    totals = [sum(group.points for group in groups) for groups in parts]
    share = 1 / len(parts) if rule == "avg" else 1
    is_partial = _goes_on(settings) or {"always_accept", "accept_if_any_accepted"} & {*flags}
    if rule == "min" or not is_partial or not any(totals):
        points = min(totals) if rule == "min" else sum(totals) * share
        return [Group(folder, package.inputs(folder), points)]
    found: list[Group] = []
    for groups in parts:
        earlier = () if _goes_on(settings) else tuple(group.path for group in found[-1:])
        found += [
            g._replace(points=g.points * share, requires=g.requires + earlier) for g in groups
        ]
    return found
