"""A package's groups, as checks that are all or nothing, and how each version scores them."""

from pathlib import Path
from typing import Any, NamedTuple

from grader import InputError

from .files import Package
from .problem import unsupported, words
from .settings import (
    AGGREGATIONS,
    GROUP_FILE,
    JUDGED,
    LEGACY_FILE,
    VERDICT_MODES,
    inherited,
    own_settings,
)

FIXED_SCORES = "give each group a fixed score"
_FULL_SCORE = 100

_GO_ON = "set `on_reject: continue`"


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


class _Part(NamedTuple):
    """A case, or a folder of them."""

    groups: list[Group]
    # The group that must pass for it to be accepted, if there is one. None if one of many will do.
    needs: tuple[Path, ...] | None

    @property
    def points(self) -> float:
        return sum(group.points for group in self.groups)

    @property
    def is_all_or_nothing(self) -> bool:
        return self.needs == tuple(group.path for group in self.groups)


def legacy_groups(package: Package, sample: Group, secret: Group) -> list[Group]:
    settings = inherited(package, package.data)
    if "ignore_sample" not in words(settings.get("grader_flags")):
        groups = _folder(package, package.data).groups
        if groups[0].path != package.data:
            return groups
        # The samples stay a check of their own, as only they are public.
        return [sample, secret._replace(points=groups[0].points, requires=(sample.path,))]
    groups = _folder(package, secret.path).groups
    if settings.get("on_reject") == "continue" or not sample.inputs:
        return [sample, *groups]
    samples = _folder(package, sample.path)
    if samples.needs is None:
        unsupported(
            package.data / LEGACY_FILE, "stopping after samples of which any may pass", _GO_ON
        )
    return [*(g._replace(points=0) for g in samples.groups), *_after(samples.needs, groups)]


def _folder(package: Package, folder: Path) -> _Part:
    settings, file = inherited(package, folder), folder / LEGACY_FILE
    flags, stops = words(settings.get("grader_flags")), settings.get("on_reject") != "continue"
    rule = next((flag for flag in reversed(flags) if flag in AGGREGATIONS), "sum")
    if rule == "max" or settings.get("reject_score"):
        unsupported(file, "a group that scores by max or by reject_score", FIXED_SCORES)
    parts = _parts(package, folder, score_in(file, settings, "accept_score", 1))
    modes = [flag for flag in flags if flag in ("always_accept", *VERDICT_MODES)]
    is_always, is_any = modes[-1:] == ["always_accept"], "accept_if_any_accepted" in flags
    is_strict = not (is_always or is_any)
    share = 1 / len(parts) if rule == "avg" else 1
    points = min(p.points for p in parts) if rule == "min" else sum(p.points for p in parts) * share
    whole = [Group(folder, package.inputs(folder), points)]
    if is_strict and all(part.is_all_or_nothing for part in parts):
        return _Part(whole, (folder,))
    if rule == "min" and len(parts) > 1:
        if any(len(part.groups) > 1 for part in parts):
            unsupported(file, "the min of groups that can be partly solved", FIXED_SCORES)
        return _Part(whole, () if is_always else None)
    if is_always and not points:
        return _Part(whole, ())
    if rule == "avg" and stops and not is_strict and any(p.needs != () for p in parts[:-1]):
        unsupported(file, "the avg of only those cases that were run", _GO_ON)
    if is_strict or stops:
        groups, needs = _in_turn(file, parts, is_strict=is_strict)
    else:
        groups, needs = [group for part in parts for group in part.groups], None
    if is_always:
        needs = ()
    elif is_any and (stops or len(parts) == 1):
        needs = parts[0].needs
    return _Part([group._replace(points=group.points * share) for group in groups], needs)


def _parts(package: Package, folder: Path, accept_score: float) -> list[_Part]:
    parts = []
    for path in package.entries(folder):
        if path.is_file() and path.suffix == ".in":
            parts.append(_Part([Group(path, [path], accept_score)], (path,)))
        elif package.inputs(path) and path.relative_to(package.data).parts[0] in JUDGED:
            parts.append(_folder(package, path))
    return parts


def _in_turn(file: Path, parts: list[_Part], *, is_strict: bool) -> _Part:
    """Let each count only if the earlier ones are accepted. No check can wait for a later one."""
    groups: list[Group] = []
    needs: tuple[Path, ...] | None = ()
    for part in parts:
        undoes_points = is_strict and part.needs != () and any(group.points for group in groups)
        if needs is None or undoes_points:
            what = "a score that rests on the verdict of a group that can be partly solved"
            unsupported(file, what, f"{_GO_ON}, and the grader flag always_accept or ignore_sample")
        groups += _after(needs, part.groups)
        if part.needs != ():
            needs = part.needs
    return _Part(groups, needs)


def _after(needs: tuple[Path, ...], groups: list[Group]) -> list[Group]:
    return [group._replace(requires=group.requires + needs) for group in groups]
