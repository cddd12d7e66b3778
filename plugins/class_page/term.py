"""A term's page for the instructor, and each student's page of their own term."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple
from urllib.parse import quote

from grader import write_atomically
from grader.provisional.term import COUNTED, StudentTerm, TermRun, TermWeek
from grader.translation import phrase, tr

from ..reports.pages import render_page
from .groups import GROUPS

STUDENTS = "students"
MOST_MISTAKES = 15
RECENT_WEEKS, LOW_PERCENT, FALL_POINTS = 2, 50, 25
STATES = {
    "graded": phrase("graded"),
    "missing": phrase("not handed in"),
    "excused": phrase("excused"),
    "in doubt": phrase("to be confirmed"),
    "to mark": phrase("to mark"),
    "no grade": phrase("no grade yet"),
    "not due": phrase("not due"),
    "no download": phrase("not graded yet"),
}


class Findings(NamedTuple):
    """What a week's class page found, by the students' ids in that week."""

    mistakes: dict[str, list[str]]
    flagged: tuple[str, ...]


class Recurring(NamedTuple):
    title: str
    weeks: dict[str, int]  # How many students made it in each.
    again: list[StudentTerm]  # Those who made it in several.


class Behind(NamedTuple):
    student: StudentTerm
    recent: float
    earlier: float | None


def write_term(term: TermRun) -> None:
    states = {state: tr(words) for state, words in STATES.items()}
    folder = term.folder / STUDENTS
    pages = {f"{each.student}.html": each for each in term.students}
    for former in term.former:
        (folder / Path(f"{former}.html").name).unlink(missing_ok=True)
    about = {"title": term.title, "slip_days": term.slip_days, "drop_lowest": term.drop_lowest}
    for name, student in pages.items():
        weeks = list(zip(term.weeks, student.weeks, strict=True))
        page = render_page(
            __name__, "own_term", student=student, weeks=weeks, states=states, **about
        )
        write_atomically(folder / name, page.encode())
    findings = [_findings(term, week) for week in term.weeks]
    totals = [each.total for each in term.students if each.total is not None]
    page = render_page(
        __name__,
        "term",
        term=term,
        states=states,
        link=_link,
        median=median(totals) if totals else None,
        means=[_mean(term, index) for index in range(len(term.weeks))],
        missing=sorted(_in_states(term, "missing"), key=lambda pair: -len(pair[1])),
        undecided=list(_in_states(term, "in doubt", "no grade")),
        flagged=[
            (w, len(f.flagged)) for w, f in zip(term.weeks, findings, strict=True) if f.flagged
        ],
        behind=sorted(_behind(term), key=lambda each: each.recent),
        limits={"weeks": RECENT_WEEKS, "low": LOW_PERCENT, "fall": FALL_POINTS},
        recurring=_recurring(term, findings),
    )
    write_atomically(term.folder / "index.html", page.encode())


def _link(*parts: str) -> str:
    return "/".join(quote(part, safe="", errors="surrogateescape") for part in parts)


def _findings(term: TermRun, week: TermWeek) -> Findings:
    file = term.folder / week.name / GROUPS
    stored = json.loads(file.read_bytes()) if week.is_graded and file.is_file() else {}
    return Findings(stored.get("mistakes", {}), tuple(stored.get("flagged", ())))


def _mean(term: TermRun, index: int) -> float | None:
    standings = (each.weeks[index] for each in term.students)
    percents = [s.percent for s in standings if s.student and s.percent is not None]
    return fmean(percents) if percents else None


def _in_states(term: TermRun, *states: str) -> Iterator[tuple[StudentTerm, list[TermWeek]]]:
    for each in term.students:
        if weeks := [
            w for w, own in zip(term.weeks, each.weeks, strict=True) if own.state in states
        ]:
            yield each, weeks


def _behind(term: TermRun) -> Iterator[Behind]:
    for each in term.students:
        percents = [w.percent for w in each.weeks if w.state in COUNTED and w.percent is not None]
        if len(percents) >= RECENT_WEEKS:
            before, recent = percents[:-RECENT_WEEKS], fmean(percents[-RECENT_WEEKS:])
            earlier = fmean(before) if before else None
            if recent < LOW_PERCENT or recent <= (earlier or 0) - FALL_POINTS:
                yield Behind(each, recent, earlier)


def _recurring(term: TermRun, findings: list[Findings]) -> list[Recurring]:
    made: dict[str, dict[str, set[int]]] = {}
    for index, (week, found) in enumerate(zip(term.weeks, findings, strict=True)):
        places = {each.weeks[index].student: place for place, each in enumerate(term.students)}
        for title, students in found.mistakes.items():
            made.setdefault(title, {})[week.name] = {places[s] for s in students if s in places}
    recurring = []
    for title, weeks in made.items():
        if len(weeks) > 1:
            times = Counter(place for own in weeks.values() for place in own)
            again = [term.students[place] for place in sorted(times) if times[place] > 1]
            recurring.append(Recurring(title, {w: len(own) for w, own in weeks.items()}, again))
    return sorted(recurring, key=lambda each: -sum(each.weeks.values()))[:MOST_MISTAKES]
