"""Reading a course's file, and a term's, whose weeks are courses with defaults in common."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta

from grader._model.course import Section, WrittenCourse
from grader._model.settings import Course, Points
from grader._support.errors import InputError, suggest
from grader._support.yaml import place_of, read_yaml

MOST_WEEKS = 200
Count = Annotated[int, Meta(ge=0, le=1000)]
_REFERENCE = re.compile(r"(?P<file>.*\.ya?ml)(?::(?P<week>.+))?", re.IGNORECASE)
_BY_ENTRY = ("late", "limits")
_OF_THE_TERM = ("title", "drop_lowest", "assignments")


class Week(Course, frozen=True, kw_only=True):
    extends: str = ""
    weight: Points = 1
    slip_days: Count = 0  # The term's for each student, and a week's most.
    release: bool = False  # Whether students are shown the hidden checks.


class TermFile(Week, frozen=True, kw_only=True):
    assignments: dict[str | int, str | Week]
    drop_lowest: Count = 0


class Term(NamedTuple):
    file: Path
    settings: TermFile
    weeks: dict[str, WrittenCourse]  # Each `course` is a `Week`.


def is_yaml(name: str) -> bool:
    return Path(name).suffix.lower() in (".yaml", ".yml")


def is_course_reference(name: str) -> bool:
    return bool(_REFERENCE.fullmatch(name))


def read_course(path: Path) -> WrittenCourse:
    """Read `week3.yaml`, or one week of a term as `term.yaml:week3`."""
    reference = _REFERENCE.fullmatch(path.name)
    assert reference
    file, week = _existing(path.with_name(reference["file"])), reference["week"]
    values = read_yaml(file, dict[Any, Any])
    if week or "assignments" in values:
        weeks = read_term(file).weeks
        if not week:
            raise InputError(
                f"{file} is a term; grade it with `grader term`, "
                f"or name one week, as {file}:{next(iter(weeks))}"
            )
        if week not in weeks:
            raise InputError(f"{file} has no assignment {week!r}; {suggest(week, weeks)}")
        return weeks[week]
    return WrittenCourse(read_yaml(file, Course), (Section(file, (), values),))


def read_term(file: Path) -> Term:
    values = read_yaml(_existing(file), dict[Any, Any])
    if "extends" in values and "assignments" not in values:
        raise InputError(f"{file} lists no `assignments`; grade one week with `grader grade`")
    settings = read_yaml(file, TermFile)
    if not 0 < len(settings.assignments) <= MOST_WEEKS:
        raise InputError(f"{place_of(file, 'assignments')}: list from 1 to {MOST_WEEKS} of them")
    defaults = Section(file, (), {k: v for k, v in values.items() if k not in _OF_THE_TERM})
    weeks = {}
    for name, week in values["assignments"].items():
        own = {"extends": week} if isinstance(week, str) else week
        weeks[str(name)] = _week(defaults, Section(file, ("assignments", str(name)), own))
    return Term(file, settings, weeks)


def _week(defaults: Section, own: Section) -> WrittenCourse:
    sections = [defaults, own]
    if not (extends := str(merged(sections).get("extends", ""))):
        raise InputError(f"{own.place_of()}: extends is missing; add `extends: ...`")
    if is_yaml(extends):
        if not (file := own.file.parent / extends).is_file():
            raise InputError(f"{own.place_of('extends')}: {file} does not exist")
        if not read_yaml(file, Week).extends:
            raise InputError(f"{file}: extends is missing; add a line `extends: ...`")
        rest = {key: value for key, value in own.values.items() if key != "extends"}
        sections[1:] = Section(file, (), read_yaml(file, dict[str, Any])), own._replace(values=rest)
    values = merged(sections)
    if not values.get("due") and values.get("late") == defaults.values.get("late"):
        values.pop("late", None)  # The term's rule is for those weeks that have a deadline.
    return WrittenCourse(msgspec.convert(values, Week, strict=False), tuple(sections))


def merged(sections: Iterable[Section]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for section in sections:
        for key, value in section.values.items():
            adds = key in _BY_ENTRY and value and values.get(key)
            values[key] = values[key] | value if adds else value
    return values


def _existing(file: Path) -> Path:
    if not file.is_file():
        raise InputError(f"{file} does not exist; check the path of the course file")
    return file
