"""Moodle's zip of feedback files, each of which reaches whoever has the number in its name."""

import re
import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from msgspec.structs import replace

from grader import ClassRun, Person, Result, Table, student_view
from grader.translation import tr

_DOWNLOADED = re.compile(r"(?P<name>.*?)_(?P<number>\d+)_assignsubmission_", re.DOTALL)


@dataclass
class Feedback:
    run: ClassRun
    _pages: dict[str, Path] = field(default_factory=dict)
    _teams: dict[str, tuple[str, Result]] = field(default_factory=dict)

    def add(self, person: Person, result: Result) -> list[tuple[str, str]]:
        """Return a remark if there is no safe way to address this student."""
        name, number = person.name, person.ids["moodle"].removeprefix("moodle:")
        if person.group:
            # For teams, recent versions go by the group's number, and older ones by the member's.
            # Only the download tells which, and the wrong one can reach another team.
            downloaded = _DOWNLOADED.match(self.run.origins.get(result.student, ""))
            if not downloaded:
                why = tr(
                    "gets no feedback file, as no folder of the download has their team's number"
                )
                return [(result.student, why)]
            name, number = downloaded["name"], downloaded["number"]
        file = _file_name(name, number)
        if person.group and Table.letters(name) == Table.letters(person.group):
            _, so_far = self._teams.get(file, ("", result))
            self._teams[file] = person.group, _in_common(result, so_far)
        else:
            self._pages[file] = self.run.folder / "reports" / f"{result.student}.html"
        return []

    def write(self, file: BinaryIO) -> None:
        from ..reports.student_page import render

        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            for name, page in self._pages.items():
                archive.write(page, name)
            for name, (team, result) in self._teams.items():
                view = student_view(_shared(result, team), release=self.run.release)
                archive.writestr(name, render(view))


def _in_common(result: Result, other: Result) -> Result:
    """A mark or comment that only some members have is personal."""
    marks = (each if each in other.marks else replace(each, points=None) for each in result.marks)
    comments = (comment for comment in result.comments if comment in other.comments)
    return replace(result, marks=tuple(marks), comments=tuple(comments))


def _shared(result: Result, team: str) -> Result:
    """Every member gets this page, so it leaves out what is personal, such as an illness."""
    note = tr("this is the team's score before any penalty or bonus; your own grade is in Moodle")
    marks = tuple(mark for mark in result.marks if mark.points is not None)
    score = result.raw_score
    unadjusted = replace(
        result,
        score=None if score is None else score + sum(mark.points or 0 for mark in marks),
        max_score=result.max_score - sum(m.max_points for m in result.marks if m not in marks),
        marks=marks,
        adjustments=(),
        attempts=(),
    )
    return replace(unadjusted, student=team, name="", notes=(*result.notes, note))


def _file_name(name: str, number: str) -> str:
    """Moodle splits this on underscores."""
    words = " ".join(re.findall(r"[^\W_]+", name))[:60] or "Participant"
    return f"{words}_{number}_assignsubmission_file_feedback.html"
