"""A term's weeks as they are planned: their rules, their exceptions, and which downloads are in."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from math import inf
from pathlib import Path
from typing import NamedTuple

from grader._assignments.courses import Term, Week
from grader._intake.names import is_litter
from grader._model.course import WrittenCourse
from grader._plugins.contracts import Remark
from grader._support.errors import InputError
from grader._support.translation import tr
from grader._support.yaml import place_of

from ..collecting.people import unique_ids
from ..policy.adjustments import EVERY_WEEK, Change, Weeks, read_adjustments
from ..policy.scores import Policy, policy_in
from ..tables.table import letters

# The term's own files and columns.
_TAKEN = ("students", "student", "name", "total", "status", "notes", "slipdaysused", *EVERY_WEEK)


class Planned(NamedTuple):
    name: str
    written: WrittenCourse
    settings: Week
    policy: Policy
    names: Weeks
    changes: tuple[Change, ...]
    downloads: tuple[Path, ...]  # Those that are in.
    awaited: tuple[Path, ...]

    @property
    def lists(self) -> tuple[Path, ...]:
        """The files that list the class. A gradebook may come only with the download."""
        gradebooks = (path for path in self.written.paths("gradebook") if path.exists())
        return (*gradebooks, *self.written.existing("roster"))

    @property
    def deadline(self) -> datetime:
        return self.policy.due or datetime.max.replace(tzinfo=UTC)


def planned_weeks(term: Term, remarks: list[Remark]) -> list[Planned]:
    """Check every week, so that a slip in the last is found before the first is graded."""
    _check_names(term)
    weeks = [_planned(name, term, remarks) for name in term.weeks]
    if term.settings.slip_days and not any(week.policy.late.costs_points for week in weeks):
        raise InputError(
            tr(
                "{where}: slip days spare a student the late penalty, but there is none; "
                "give the weeks a `due`, and add a line `late: {{percent_per_day: 10}}`",
                where=place_of(term.file, "slip_days"),
            )
        )
    _refuse_shared(weeks)
    return weeks


def _check_names(term: Term) -> None:
    seen = set(_TAKEN)
    for name in term.weeks:
        is_plain = re.fullmatch(r"\w[\w .-]*", name) and unique_ids([name]) == [name]
        if (
            not is_plain
            or name.lower().endswith((".csv", ".html", ".json"))
            or letters(name) in seen
        ):
            raise InputError(
                tr(
                    "{where}: {name!r} cannot name a folder and a column of its own; "
                    "choose a name such as week1",
                    where=place_of(term.file, "assignments", name),
                    name=name,
                )
            )
        seen.add(letters(name))


def _planned(name: str, term: Term, remarks: list[Remark]) -> Planned:
    written = term.weeks[name]
    settings, policy = written.course, policy_in(written)
    assert isinstance(settings, Week)
    if settings.slip_days > term.settings.slip_days:
        raise InputError(
            tr(
                "{where}: a week cannot allow more slip days than the term gives; "
                "set `slip_days` at the top of {file}",
                where=written.place_of("slip_days"),
                file=term.file,
            )
        )
    paths = list(written.paths("submissions"))
    # A later attempt that stood in for an absent first one would take its number.
    count = next((number for number, path in enumerate(paths) if not _is_in(path)), len(paths))
    if later := next(filter(_is_in, paths[count:]), None):
        raise InputError(
            tr(
                "{where}: {path} is missing, though {later} comes after it",
                where=written.place_of("submissions"),
                path=paths[count],
                later=later,
            )
        )
    if count and term.settings.late and not policy.due:
        remarks.append((name, tr("has no `due`, so no work is late")))
    tables = written.existing("adjustments")
    shared = (
        path for path, by in written.paths("adjustments").items() if by is written.sections[0]
    )
    titles = _distinct_titles(term)
    own = (name, settings.title) if settings.title in titles else (name,)
    names = Weeks(own, (*term.weeks, *titles), tuple(shared))
    changes = (c for table in tables for c in read_adjustments(table, policy, inf, [], names))
    downloads, awaited = tuple(paths[:count]), tuple(paths[count:])
    return Planned(name, written, settings, policy, names, tuple(changes), downloads, awaited)


def _distinct_titles(term: Term) -> list[str]:
    """List the titles that can stand for their weeks, as no other week answers to them."""
    titles = {name: week.course.title for name, week in term.weeks.items()}
    uses = Counter(key for pair in titles.items() for key in set(map(letters, pair)))
    return [title for title in titles.values() if letters(title) and uses[letters(title)] == 1]


def _is_in(download: Path) -> bool:
    if download.is_dir():
        return not all(is_litter(entry.name) for entry in download.iterdir())
    return download.exists()


def _refuse_shared(weeks: Sequence[Planned]) -> None:
    """A week that was copied from the one before may have kept its column."""
    owners: dict[object, str] = {}
    for week in weeks:
        column = letters(str(week.settings.column))
        for gradebook in week.written.paths("gradebook") if column else ():
            if (first := owners.setdefault((gradebook, column), week.name)) != week.name:
                raise InputError(
                    tr(
                        "{where}: {first} and {second} would fill the same column",
                        where=week.written.place_of("column"),
                        first=first,
                        second=week.name,
                    )
                )
