"""`grader term`: grade the weeks that have changed, in order of deadline, and add them up."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from grader._assignments.courses import Term
from grader._plugins.contracts import Person, Remark
from grader._support.errors import InputError
from grader._support.translation import tr

from ..collecting.class_list import people_in
from ..collecting.inputs import TERM_RECORD, InTerm, Options, dropping
from ..folder import LOCK, RECORD, ClassFolder
from ..output.publishing import Summary
from ..policy.scores import SlipDays, Terms
from ..run import Progress, grade_class
from .members import Attendance, Members
from .publishing import TermSummary, publish_term, withdraw_uploads
from .record import Done, TermRecord, read_record
from .requests import week_request, with_column
from .standings import Outcome, slip_days_of
from .tables import TOTALS
from .totalling import term_run
from .unchanged import files_digest, inputs_digest
from .weeks import Planned, planned_weeks

# Told of each week as it is done. One that has no download has no summary.
Announce = Callable[[Planned, Summary | None], object]


def grade_term(term: Term, options: Options, progress: Progress, announce: Announce) -> TermSummary:
    remarks: list[Remark] = []
    weeks = planned_weeks(term, remarks)
    lists = [path for path in weeks[0].lists if all(path in week.lists for week in weeks)]
    members = Members(people_in(lists, []))  # The weeks remark on these files.
    _refuse_foreign_folder(options.out)
    _refuse_lost_weeks(weeks, options)
    with ClassFolder(options.out).locked():
        record, outcomes = read_record(options.out), {}
        grader = _WeekGrader(weeks, options, progress, record, members, term.settings.slip_days)
        record.language, done = options.language, dict(record.weeks)
        try:
            for week in sorted(weeks, key=lambda each: each.deadline):
                outcomes[week.name] = grader.outcome(week)
                announce(week, outcomes[week.name].summary)
        except InputError as error:
            if not record.tables or all(done.get(n) == each for n, each in record.weeks.items()):
                raise
            withdraw_uploads(options.out, record)
            stale = tr(
                "{error}. Until then, {path} is out of date", error=error, path=options.out / TOTALS
            )
            raise InputError(stale) from None
        in_order = [outcomes[week.name] for week in weeks]
        run = term_run(term, options.out, in_order, members, datetime.now(UTC), remarks)
        return publish_term(run, in_order, record)


@dataclass(frozen=True)
class _WeekGrader:
    weeks: Sequence[Planned]
    options: Options
    progress: Progress
    record: TermRecord
    members: Members
    slip_days: int
    used: Counter[int] = field(default_factory=Counter)  # The slip days of each member, so far.

    def outcome(self, week: Planned) -> Outcome:
        before = dict(self.used)
        if not week.downloads:
            return Outcome(week, None, Attendance({}, {}, set(), set()), before)
        summary, remarks = self._graded(week)
        attendance = self.members.meet(summary.record)
        for place, graded in attendance.graded.items():
            if days := week.policy.slip_days_used(graded.terms or Terms()):
                self.used[place] += days
        return Outcome(week, summary, attendance, before, remarks)

    def _graded(self, week: Planned) -> tuple[Summary, tuple[Remark, ...]]:
        def slip_days(person: Person) -> SlipDays | None:
            found = self.members.find(person)
            return slip_days_of(week, self.slip_days, self.used[found[0]] if len(found) == 1 else 0)

        request = week_request(
            week, self.options, InTerm(week.names, slip_days, self.members.id_of)
        )
        spent = [(self.members.people[place], days) for place, days in sorted(self.used.items())]
        remarks: list[Remark] = []
        with request.assignment.speaking():
            inputs, done = inputs_digest(request, spent), self.record.weeks.get(week.name)
            if done and (done.inputs, done.folder) == (inputs, files_digest([request.out])):
                return Summary(ClassFolder(request.out).finished_record()), done.remarks
            self.record.weeks.pop(week.name, None)
            self.record.save(self.options.out)
            summary = grade_class(with_column(request, week, self.weeks, remarks), self.progress)
        if not (summary.problems or summary.record.ungraded):
            self.record.weeks[week.name] = Done(inputs, files_digest([request.out]), (*remarks,))
            self.record.save(self.options.out)
        return summary, tuple(remarks)


def _refuse_foreign_folder(out: Path) -> None:
    is_ours = (out / TERM_RECORD).exists() or (out / LOCK).exists()
    for name in (RECORD, *(() if is_ours else (TOTALS, "index.html", "students"))):
        if (out / name).exists():
            raise InputError(tr("{path} would be overwritten; name another --out", path=out / name))


def _refuse_lost_weeks(weeks: Sequence[Planned], options: Options) -> None:
    for week in () if options.replace else weeks:
        folder = ClassFolder(options.out / week.name)
        if not week.downloads and folder.stored_students():
            raise dropping(folder.path, tr("a download that is now missing"))
