"""A package's groups, as checks that are all or nothing, and how 2025-09 scores them."""

from pathlib import Path
from typing import Any, NamedTuple

from grader import InputError

from .files import Package
from .problem import unsupported, words
from .settings import GROUP_FILE, inherited, own_settings

FIXED_SCORES = "give each group a fixed score"
_FULL_SCORE = 100


class Group(NamedTuple):
    """Cases that earn their points together. `path` is their folder, or the one case's input."""

    path: Path
    inputs: list[Path]
    points: float
    requires: tuple[Path, ...] = ()


def pass_fail_groups(package: Package, sample: Group, secret: Group) -> list[Group]:
    settings = inherited(package, package.data)
    goes_on = settings.get("on_reject") == "continue"
    requires = (
        () if goes_on and "ignore_sample" in words(settings.get("grader_flags")) else (sample.path,)
    )
    return [sample, secret._replace(points=_FULL_SCORE, requires=requires)]


def current_groups(package: Package, sample: Group, secret: Group) -> list[Group]:
    return [sample, *_current(package, secret.path, ())]


def score_in(place: Path, settings: dict[str, Any], key: str, default: float | None) -> float:
    value = settings.get(key, default)
    if value in (None, "unbounded"):
        unsupported(place, "a group with no max_score", FIXED_SCORES)
    if not isinstance(value, int | float) or not 0 <= value <= 1e6:
        raise InputError(f"{place}: {key} must be a number from 0 to 1,000,000, not {value!r}")
    return value


def _current(package: Package, folder: Path, required: tuple[Path, ...]) -> list[Group]:
    file, inputs, is_top = (
        folder / GROUP_FILE,
        package.inputs(folder),
        folder.parent == package.data,
    )
    settings = own_settings(package, file)
    points = score_in(file, settings, "max_score", _FULL_SCORE if is_top else None)
    required += _required(package, folder)
    parts = [path for path in package.entries(folder) if is_top and (path / GROUP_FILE).is_file()]
    rule = settings.get("score_aggregation", "sum" if is_top else "pass-fail")
    if rule not in ("sum", "min", "pass-fail"):
        raise InputError(f"{file}: score_aggregation must be pass-fail, sum or min, not {rule!r}")
    if not inputs:
        raise InputError(f"{folder} has no test case; add pairs of .in and .ans files")
    if parts and rule == "min":
        unsupported(file, "the min of groups", FIXED_SCORES)
    if rule != "sum":
        required += tuple(path for part in parts for path in _required(package, part))
        return [Group(folder, inputs, points, required)]
    if not parts:
        return [Group(path, [path], points / len(inputs), required) for path in inputs]
    if stray := [path for path in inputs if not any(map(path.is_relative_to, parts))]:
        raise InputError(f"{stray[0]} is in no group; move it into one, or add a {GROUP_FILE}")
    groups = [group for part in parts for group in _current(package, part, required)]
    if (total := round(sum(group.points for group in groups), 6)) > points:
        raise InputError(f"{file}: the groups are worth {total:g}, but max_score is {points:g}")
    return groups


def _required(package: Package, folder: Path) -> tuple[Path, ...]:
    file = folder / GROUP_FILE
    named = tuple(package.data / n for n in words(own_settings(package, file).get("require_pass")))
    for path in named:
        is_group = path == package.data / "sample" or path in package.entries(
            package.data / "secret"
        )
        if not (is_group and path.is_dir() and str(path) < str(folder)):
            raise InputError(f"{file}: require_pass names {path.name}, which is no earlier group")
    return named
