"""Going through the students: what is already done, what is left, and how each ended."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from msgspec.structs import replace

from grader._intake.reading import with_attachments
from grader._model.result import Attachment, Result
from grader._model.submission import Submission
from grader._plugins.contracts import Remark
from grader._support.errors import InputError, describe
from grader._support.translation import tr

from ..collecting.inputs import Request
from ..folder import Record
from ..marks.marking import require_numbers
from ..output.publishing import stamp_of
from ..plugins import find_executor
from ..students import Student
from .attachments import attachments_of, work_digest
from .equal_work import grading_digest, likeness
from .remote_grader import RemoteGrader
from .student_grader import Job, Outcome, StudentGrader, outcome_of, verdicts


@dataclass
class ClassProgress:
    """Holds a score for each student, and never more than a few submissions or results."""

    grader: StudentGrader
    previous: Record
    rules: str  # Identifies all that, beside a submission, decides its verdicts.
    advance: Callable[[], object]
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    remarks: list[Remark] = field(default_factory=list)
    problems: list[Remark] = field(default_factory=list)
    graded: int = 0
    changed: bool = False
    _started: bool = False
    _running: set[str] = field(default_factory=set)  # The likeness of each job that runs code.

    def work_through(self, students: Iterable[Student], request: Request) -> None:
        """A student whose work equals some that is being graded waits for that result."""
        students = list(students)
        policy, rows = self.grader.policy, (row for each in students for row in each.marks)
        require_numbers(rows, policy.manual, policy.rubrics)
        waiting: list[Student] = []
        self._run(self._jobs(students, waiting), request)
        if waiting:
            self._run(self._jobs(waiting, None), request)

    def _start(self) -> None:
        if not (self.grader.batch or self._started):
            self.grader.folder.save(replace(self.previous, finished=False, stamp=""))
            self._started = self.changed = True

    def _run(self, jobs: Iterator[Job], request: Request) -> None:
        if request.cluster:
            jobs = self._finish_the_graded(jobs)
        if (first := next(jobs, None)) is None:
            return
        task = (
            RemoteGrader(self.grader.suite, request.unconfined) if request.cluster else self.grader
        )
        run = find_executor(remote=bool(request.cluster)).run
        with closing(run(task, chain([first], jobs), request.jobs, request.cluster)) as outcomes:
            for job, outcome in outcomes:
                if isinstance(outcome, InputError) or (
                    isinstance(outcome, OSError) and not request.cluster
                ):
                    raise outcome  # A full disk, or a worker with no confinement, fails everyone.
                self._note(job, outcome)

    def _jobs(self, students: Iterable[Student], waiting: list[Student] | None) -> Iterator[Job]:
        folder, previous = self.grader.folder, self.previous
        self.changed |= previous.stamp != stamp_of(folder, self.grader.release)
        with_pages = set() if self.changed else {graded.student for graded in previous.students}
        for student in students:
            if not (job := self._job(student)):
                self.advance()
                continue
            if _runs_code(job):
                if waiting is not None and likeness(job.digest) in self._running:
                    waiting.append(student)
                    continue
                self._running.add(likeness(job.digest))
            stored = job.work if isinstance(job.work, Result) else None
            if stored and student.id in with_pages and self.grader.settle(job, stored) == stored:
                self._note(job, outcome_of(stored))
            else:
                self._start()
                yield job

    def _job(self, student: Student) -> Job | None:
        submission = self.read(student, self.remarks)
        if submission is None:
            if student.terms.score is None:
                return None
            # An override stands without any work.
            submission = Submission(student.id, {}, notes=(tr("there was no work to grade"),))
        elif submission.late_work and student.terms.score is None and not student.terms.submitted:
            why = tr(
                "has later work, which is not graded; "
                "to accept it with its penalty, set `submitted` in the adjustments"
            )
            self.remarks.append((student.id, why))
        digest = grading_digest(self.rules, submission, self.grader.suite)
        stored, attachments = self.grader.results.result(student.id), self._kept(submission)
        about = (
            *(student.id, student.name, student.terms, student.marks, student.outline, digest),
            *(work_digest(submission, attachments, student.batch, stored), attachments),
        )
        if stored and stored.grading_digest == digest and stored.raw_score is not None:
            return Job(*about, stored)
        other = student.also_in.result(student.id) if student.also_in else None
        # A fault in an attempt that was graded just now stands, as it left none known to be best.
        if (
            other
            and other.grading_digest == digest
            and (other.raw_score is not None or student.outline)
        ):
            not_stored_here = replace(other, grading_digest="")
            return Job(*about, not_stored_here)
        code = replace(submission, student=student.id, attachments={})
        return Job(*about, code, self._known(likeness(digest)))

    def _kept(self, submission: Submission) -> tuple[Attachment, ...]:
        """Store the attachments here, so that they need not travel with the job."""
        attachments = attachments_of(submission)
        for each in attachments:
            if each.digest and not self.grader.batch:
                self.grader.folder.store_attachment(each.digest, submission.attachments[each.name])
        return attachments

    def _known(self, alike: str) -> Result | None:
        """Once all the results that came from it are deleted, equal work is run afresh."""
        known = self.grader.folder.shared(alike)
        return known if known and (alike in self._running or alike in self._in_use) else None

    @cached_property
    def _in_use(self) -> set[str]:
        return self.grader.folder.likenesses()

    def read(self, student: Student, remarks: list[Remark]) -> Submission | None:
        if student.handin is None:
            return None
        try:
            with with_attachments():
                submission = student.handin.read(self.grader.policy.cutoff(student.terms))
            if submission.files or submission.notes or submission.unread:
                return submission
            raise InputError(tr("it is empty"))
        except InputError as error:
            remarks.append(student.remark(tr("is not graded: {why}", why=error)))
        except Exception as error:
            why = tr("reading the work failed ({error})", error=describe(error))
            self.problems.append((student.id, why))
        return None

    def _finish_the_graded(self, jobs: Iterator[Job]) -> Iterator[Job]:
        """Work that is already graded has no need to travel."""
        for job in jobs:
            if _runs_code(job):
                yield job
            else:
                self._note(job, verdicts(self.grader.suite, job))

    def _note(self, job: Job, outcome: Outcome | Result | BaseException) -> None:
        if isinstance(outcome, BaseException):
            outcome = self.grader.abandon(job, outcome)
        elif isinstance(outcome, Result):
            outcome = self.grader.finish(job, outcome)
        self.outcomes[job.student] = outcome
        self.problems += [(job.student, problem) for problem in outcome.problems]
        self.graded += isinstance(job.work, Submission)
        self.advance()


def _runs_code(job: Job) -> bool:
    return isinstance(job.work, Submission) and not job.known
