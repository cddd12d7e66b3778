"""What is done for one student, in whichever process an executor chooses."""

from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from grader._grading.scoring import scored
from grader._model.result import Attachment, Attempt, Result, student_view
from grader._model.submission import Submission
from grader._model.suite import Suite
from grader._pipeline.grade import grade
from grader._pipeline.results import after_fault
from grader._runtime.python.launching import close_hosts
from grader._support.errors import InputError, describe
from grader._support.machine import use_reading
from grader._support.translation import tr

from ..folder import Basis, ClassFolder, basis_of
from ..marks.marking import marking_of
from ..marks.rows import Row
from ..plugins import call_each
from ..policy.scores import Policy, Terms
from .equal_work import anonymous, likeness, personal


class Job(NamedTuple):
    student: str
    name: str
    terms: Terms
    marks: tuple[Row, ...]
    attempts: tuple[Attempt, ...]
    digest: str  # Becomes the result's `grading_digest`.
    submission_digest: str
    attachments: tuple[Attachment, ...]  # No verdict depends on them.
    work: Submission | Result  # A result needs no more than its score and its pages.
    known: Result | None = None  # What equal work has got, so that this is not run.


class Outcome(NamedTuple):
    score: float | None
    to_mark: bool
    basis: Basis
    has_code: bool
    problems: tuple[str, ...] = ()  # Of plugins, which leave the grade standing.


def outcome_of(result: Result, problems: tuple[str, ...] = ()) -> Outcome:
    return Outcome(result.score, result.to_mark, basis_of(result), bool(result.sources), problems)


@dataclass(frozen=True)
class StudentGrader:
    """Turns verdicts into a stored result and its pages. Calling it does a whole job."""

    suite: Suite
    policy: Policy
    folder: ClassFolder
    release: bool
    speed: float  # The reading of this machine that the class is graded at.
    batch: int = 0  # Set for attempts that are only compared with others, and get no pages.

    @property
    def results(self) -> ClassFolder:
        return self.folder.attempt(self.batch) if self.batch else self.folder

    def __call__(self, job: Job) -> Outcome:
        use_reading(self.speed)
        with self.suite.assignment.speaking():
            return self.finish(job, verdicts(self.suite, job))

    def close(self) -> None:
        close_hosts()

    def settle(self, job: Job, result: Result) -> Result:
        """Work out everything that can change without grading again."""
        assignment = self.suite.assignment
        marking = marking_of(job.marks, self.policy.manual, self.policy.rubrics, result)
        result = replace(
            scored(result, self.suite.points),
            assignment=assignment.name,
            title=assignment.title,
            student=job.student,
            name=job.name,
            grading_digest=job.digest,
            submission_digest=job.submission_digest,
            attachments=job.attachments,
            marks=marking.marks,
            comments=marking.comments,
            attempts=job.attempts,
        )
        return self.policy.apply(result, job.terms)

    def finish(self, job: Job, result: Result) -> Outcome:
        """Store what `verdicts` gave for the job, and write its pages."""
        if isinstance(job.work, Submission):
            if not job.known and result.raw_score is not None:
                self.folder.store_shared(likeness(job.digest), result)
            result = personal(result, job.work, self.suite)
        result = self._store(job, result)
        problems = () if self.batch else write_pages(self.folder, self.release, result)
        return outcome_of(result, problems)

    def abandon(self, job: Job, error: BaseException) -> Outcome:
        """Record that a job's process was lost. No plugin runs, as one may have been the cause."""
        result = job.work if isinstance(job.work, Result) else self.results.result(job.student)
        if not result or result.grading_digest != job.digest:
            assert isinstance(job.work, Submission)
            result = personal(_faulty(self.suite, error), job.work, self.suite)
        problem = tr("has no report ({error})", error=describe(error))
        return outcome_of(self._store(job, result), (problem,))

    def _store(self, job: Job, result: Result) -> Result:
        if (result := self.settle(job, result)) != job.work:
            self.results.store(result)
        return result


def verdicts(suite: Suite, job: Job) -> Result:
    """Give the job's stored result, or else that of its work, which is still anonymous."""
    if isinstance(job.work, Result):
        return job.work
    try:
        return job.known or grade(suite, anonymous(job.work, suite).work)
    except InputError:  # About the assignment, such as a package that is not installed.
        raise
    except Exception as error:
        return _faulty(suite, error)


def _faulty(suite: Suite, error: BaseException) -> Result:
    flag = tr("the grader failed ({error}); run the same command again", error=describe(error))
    return after_fault(suite, (), flag)


def write_pages(folder: ClassFolder, release: bool, result: Result) -> tuple[str, ...]:
    return call_each(
        "grader_student_graded",
        folder=folder.path,
        student_view=student_view(result, release=release),
        instructor_view=result,
    )
