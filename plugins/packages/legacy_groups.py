"""The legacy format's scoring, in which a group that is not accepted earns nothing."""

from pathlib import Path
from typing import NamedTuple

from .files import Package
from .groups import FIXED_SCORES, Group, score_in
from .problem import unsupported, words
from .settings import AGGREGATIONS, JUDGED, LEGACY_FILE, VERDICT_MODES, inherited

_GO_ON = "set `on_reject: continue`"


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
