"""A class's results, as the page an instructor opens first."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from statistics import fmean, median
from typing import NamedTuple
from urllib.parse import quote

from grader import CheckResult, ClassRun, Result

from .findings import Problem, problems_of
from .groups_file import write_groups
from .pages import INSTRUCTOR_FOLDER, STUDENT_FOLDER, render_page, write_page
from .wording import VERDICTS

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


@dataclass
class Group:
    """Students who share a known mistake, or who fail in the same way."""

    example: CheckResult | None = None
    rows: list[Row] = field(default_factory=list)
    functions: dict[str, None] = field(default_factory=dict)

    def add(self, row: Row, problem: Problem) -> None:
        if not self.rows or self.rows[-1] is not row:
            self.rows.append(row)
        self.functions |= dict.fromkeys(problem.functions)
        # One student's unrecognised failure is no pattern, so its example is not kept.
        if not self.example and (problem.lead.diagnosis or len(self.rows) > 1):
            self.example = problem.lead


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
                groups.setdefault(_likeness(problem), Group()).add(row, problem)
        for check in result.checks:
            if check.id not in rates:
                rates[check.id] = PassRate(check.function, check.title, check.hidden, Counter())
            rates[check.id].statuses[check.status] += 1

    patterns = sorted((g for g in groups.values() if g.example), key=lambda g: -len(g.rows))
    memberships: dict[str, list[int]] = {}
    for index, group in enumerate(patterns[:MOST_GROUPS]):
        for row in group.rows:
            memberships.setdefault(row.student, []).append(index)
    by_function: dict[str, list[PassRate]] = {}
    for rate in rates.values():
        by_function.setdefault(rate.function, []).append(rate)
    page = render_page(
        "class",
        run=run,
        rows=rows,
        alerts=alerts,
        groups=patterns[:MOST_GROUPS],
        groups_left_out=len(patterns[MOST_GROUPS:]),
        memberships=memberships,
        rates=by_function,
        **_distribution(rows),
    )
    write_page(run.folder / "index.html", page)
    write_groups(run.folder, ((g.example, [r.student for r in g.rows]) for g in patterns))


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
        _summary(problems[0]) if problems else "",
        sum(given) if len(given) == len(result.marks) else None,
        result.to_mark,
        result.max_score - sum(mark.max_points for mark in result.marks),
    )


def _summary(problem: Problem) -> str:
    lead = problem.lead
    what = lead.diagnosis.id.replace("_", " ") if lead.diagnosis else VERDICTS[lead.status].lower()
    return what if problem.is_general else f"{lead.function}: {what}"


def _alerts(result: Result, row: Row, problems: list[Problem]) -> Iterator[Alert]:
    leads = [problem.lead for problem in problems]
    faults = [lead.message for lead in leads if lead.status == "grader_error"]
    if faults or (result.score is None and not result.to_mark):
        yield Alert("fault", row, faults[0] if faults else "there is no score")
    elif leads and not any(map(_ran, result.checks)):
        yield Alert("unreadable", row, leads[0].message)
    told = {lead.message for lead in leads if not lead.counterexample}
    yield from (Alert("flag", row, flag) for flag in result.flags if flag not in told)


def _ran(check: CheckResult) -> bool:
    return check.status == "passed" or check.counterexample is not None


def _likeness(problem: Problem) -> Hashable:
    """Counterexamples are minimal, so one mistake tends to give one call and one answer."""
    check = problem.lead
    if check.diagnosis:
        return check.diagnosis.id
    if not check.counterexample:
        return check.status, *problem.functions
    if check.status == "wrong":
        return check.status, check.counterexample.call, check.counterexample.got
    if check.status == "error":
        return check.status, check.message
    return check.status, check.kind, check.function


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
