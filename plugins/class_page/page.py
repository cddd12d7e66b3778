"""A class's results, as the page an instructor opens first."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from statistics import fmean, median
from typing import NamedTuple
from urllib.parse import quote

from grader import ClassRun, Result, write_atomically
from grader.provisional.support import syntax_of
from grader.translation import tr

from ..reports.findings import Problem, has_run, is_unwritten, problems_of
from ..reports.listing import MOST_CHARACTERS
from ..reports.pages import INSTRUCTOR_FOLDER, STUDENT_FOLDER, render_page
from .groups import Group, Member, topic_of, write_groups

_PLACEHOLDER = re.compile(
    r"(def|class) .*:|(import|from) .*|@.*|pass|\.\.\.|return( None)?|raise NotImplementedError.*"
)

MOST_GROUPS = 40


class Row(NamedTuple):
    """The little that is kept of each result."""

    student: str
    name: str
    link: str
    score: float | None
    max_score: float
    raw_score: float | None
    adjustments: tuple[tuple[str, float], ...]
    problem: str
    marks: float | None  # Their sum, once every item has one.
    to_mark: bool
    checks_max: float


class Alert(NamedTuple):
    kind: str
    row: Row
    text: str


class PassRate(NamedTuple):
    function: str
    title: str
    hidden: bool
    statuses: Counter[str]


def write_index(run: ClassRun) -> None:
    rows: list[Row] = []
    alerts: list[Alert] = []
    groups: dict[Hashable, Group] = {}
    rates: dict[str, PassRate] = {}
    fuller = {page.stem for page in (run.folder / INSTRUCTOR_FOLDER).glob("*.html")}
    for result in run.results():
        problems = problems_of(result)
        row = _row(result, problems, result.student in fuller)
        rows.append(row)
        alerts += _alerts(result, row, problems)
        for problem in problems:
            if problem.lead.status != "grader_error":
                topic = topic_of(problem, result)
                member = Member(row.student, row.name, row.link)
                groups.setdefault(topic.key, Group(topic)).add(member, problem, result)
        for check in result.checks:
            if check.id not in rates:
                rates[check.id] = PassRate(check.function, check.title, check.hidden, Counter())
            rates[check.id].statuses[check.status] += 1

    patterns = sorted((g for g in groups.values() if g.is_pattern), key=lambda g: -len(g.members))
    memberships: dict[str, list[int]] = {}
    for index, group in enumerate(patterns[:MOST_GROUPS]):
        for member in group.members:
            memberships.setdefault(member.student, []).append(index)
    by_function: dict[str, list[PassRate]] = {}
    for rate in rates.values():
        by_function.setdefault(rate.function, []).append(rate)
    page = render_page(
        __name__,
        "class",
        run=run,
        rows=rows,
        table=sorted([*rows, *map(_absent_row, run.absent)], key=lambda row: row.student),
        alerts=alerts,
        groups=patterns[:MOST_GROUPS],
        groups_left_out=len(patterns[MOST_GROUPS:]),
        memberships=memberships,
        rates=by_function,
        **_distribution(rows),
    )
    write_atomically(run.folder / "index.html", page.encode())
    flagged = (alert.row.student for alert in alerts if alert.kind in ("flag", "unreadable"))
    write_groups(run.folder, groups.values(), flagged)


def _row(result: Result, problems: list[Problem], has_fuller_page: bool) -> Row:
    folder = INSTRUCTOR_FOLDER if has_fuller_page else STUDENT_FOLDER
    given = [mark.points for mark in result.marks if mark.points is not None]
    return Row(
        result.student,
        result.name or result.student,
        f"{folder}/{quote(result.student, safe='', errors='surrogateescape')}.html",
        result.score,
        result.max_score,
        result.raw_score,
        tuple((adjustment.reason, adjustment.points) for adjustment in result.adjustments),
        _summary(problems[0], result) if problems else "",
        sum(given) if len(given) == len(result.marks) else None,
        result.to_mark,
        result.max_from_checks,
    )


def _absent_row(person: tuple[str, str]) -> Row:
    student, name = person
    problem = tr("handed in nothing")
    return Row(student, name or student, "", None, 0, None, (), problem, None, False, 0)


def _summary(problem: Problem, result: Result) -> str:
    what = topic_of(problem, result).brief
    return what if problem.is_general else f"{problem.lead.function}: {what}"


def _alerts(result: Result, row: Row, problems: list[Problem]) -> Iterator[Alert]:
    leads = [problem.lead for problem in problems]
    faults = [lead.message for lead in leads if lead.status == "grader_error"]
    if faults or (result.score is None and not result.to_mark):
        yield Alert("fault", row, faults[0] if faults else tr("there is no score"))
    elif _is_untouched(result):
        yield Alert("starter", row, "")
    elif leads and not any(map(has_run, result.checks)):
        yield Alert("unreadable", row, leads[0].message)
    told = {lead.message for lead in leads if not lead.counterexample}
    yield from (Alert("flag", row, flag) for flag in result.flags if flag not in told)


def _distribution(rows: list[Row]) -> dict[str, object]:
    """Count scores in tenths of the maximum, with full marks apart.

    Until everyone is marked, the scores are those of the checks.
    """
    marking = any(row.to_mark for row in rows)
    pairs = ((r.raw_score, r.checks_max) if marking else (r.score, r.max_score) for r in rows)
    graded = [(score, most) for score, most in pairs if score is not None]
    scores = [score for score, _ in graded]
    tenths = Counter(
        10 if score >= most else max(0, int(round(10 * score / most, 6))) if most else 0
        for score, most in graded
    )
    return {
        "out_of": graded[0][1] if graded else None,
        "bins": [tenths[tenth] for tenth in range(11)],
        "mean": fmean(scores) if scores else None,
        "median": median(scores) if scores else None,
    }


def _is_untouched(result: Result) -> bool:
    """Recognise a starter: every call met its `raise`, or else no function has a body."""
    judged = [check for check in result.checks if check.status != "skipped"]
    if result.raw_score or not any(check.counterexample for check in judged):
        return False
    if all(check.status == "error" and is_unwritten(check) for check in judged):
        return True
    bare = (
        syntax_of(f).without_prose(text[:MOST_CHARACTERS]) for f, text in result.sources.items()
    )
    code = [line.strip() for text in bare for line in text.split("\n") if line.strip()]
    return bool(code) and all(map(_PLACEHOLDER.fullmatch, code))
