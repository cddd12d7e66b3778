"""Whose score a run has changed, and why."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from grader._support.files import write_atomically
from grader._support.translation import tr

from ..folder import CHANGES, Basis, ClassFolder, Graded, Record, basis_of
from ..policy.scores import tidy
from ..tables.table import as_csv, inert

_HEADER = BOM_UTF8 + as_csv([("time", "student", "was", "now", "why")])


class ScoreChange(NamedTuple):
    student: str
    was: float
    now: float | None
    why: str


def with_bases(record: Record, folder: ClassFolder) -> Record:
    """Complete a record from before these were kept, while its results are still there."""

    def completed(graded: Graded) -> Graded:
        result = None if graded.basis else folder.result(graded.student)
        return replace(graded, basis=basis_of(result)) if result else graded

    return replace(record, students=tuple(map(completed, record.students)))


def logged_changes(before: Record, after: Record, folder: ClassFolder) -> tuple[ScoreChange, ...]:
    """List them, and add them to the folder's table. A first score is no change."""
    later = {graded.student: graded for graded in after.students}
    changes = []
    for old in before.students:
        new = later.get(old.student)
        now = new.score if new else None
        revised = _revised_levels(old, new, before, after)
        by_rubric = sum(points for points, _ in revised)
        is_other = old.score != now and not (revised and _moved_by(old.score, now, by_rubric))
        causes = [why for _, why in revised] + ([_why(old, new)] if is_other else [])
        if now and before.max_score != after.max_score:  # The same points are another share.
            causes.append(
                tr(
                    "the maximum went from {old:g} to {new:g}",
                    old=before.max_score,
                    new=after.max_score,
                )
            )
        if old.score is not None and causes:
            changes.append(ScoreChange(old.student, old.score, now, "; ".join(causes)))
    if changes:
        file, time = folder.path / CHANGES, f"{datetime.now().astimezone():%Y-%m-%d %H:%M %z}"
        rows = [
            (time, inert(c.student), tidy(c.was), c.now and tidy(c.now), inert(c.why))
            for c in changes
        ]
        earlier = file.read_bytes() if file.is_file() else _HEADER
        write_atomically(file, earlier + as_csv(rows).removeprefix(BOM_UTF8))
    return tuple(changes)


def _revised_levels(
    old: Graded, new: Graded | None, before: Record, after: Record
) -> list[tuple[float, str]]:
    """For each level that the student keeps and the rubric changed: the points gained, and why."""
    revised = []
    for item, name in new.basis.levels if old.basis and new and new.basis else ():
        was, now = before.rubrics.get(item, {}).get(name), after.rubrics[item][name]
        if not (was and old.basis and (item, name) in old.basis.levels) or was == now:
            continue
        if was.points == now.points:
            why = tr("the rubric describes {level} in {item} anew", level=name, item=item)
        else:
            why = tr(
                "the rubric gives {new:g} for {level} in {item}, where it gave {old:g}",
                new=now.points,
                level=name,
                item=item,
                old=was.points,
            )
        revised.append((now.points - was.points, why))
    return revised


def _moved_by(was: float | None, now: float | None, points: float) -> bool:
    return was is not None and now is not None and tidy(was + points) == now


def _why(old: Graded, new: Graded | None) -> str:
    if not new:
        return tr("has no work among the submissions now")
    causes = _causes(old.basis, new.basis) if old.basis and new.basis else ()
    return "; ".join(causes) or tr("the course's rules or the exceptions changed")


def _causes(old: Basis, new: Basis) -> Iterator[str]:
    if new.checks is None:
        yield tr("the grader failed")
    elif old.work != new.work:
        yield tr("other work counts")
    elif old.checks != new.checks and old.grading != new.grading:
        yield tr("graded again, as the assignment, its settings or the grader changed")
    elif old.checks != new.checks:
        yield tr("the checks give other points")
    if old.marks != new.marks:
        yield tr("the marks changed")
    for reason in old.adjustments:
        if reason not in new.adjustments:
            yield tr("no longer has ({reason})", reason=reason)
    for reason in new.adjustments:
        if reason not in old.adjustments:
            yield tr("now has ({reason})", reason=reason)
