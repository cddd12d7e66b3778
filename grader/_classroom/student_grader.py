"""What is done for one student, in whichever process an executor chooses."""

from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from grader._grading.scoring import scored
from grader._model.result import Attempt, Result, student_view
from grader._model.submission import Submission
from grader._model.suite import Suite
from grader._pipeline.grade import grade
from grader._pipeline.results import after_fault
from grader._runtime.programs.hosts import close_hosts
from grader._runtime.python.launching import close_launchers
from grader._support.errors import InputError, describe

from .equal_work import agreeing
from .folder import ClassFolder
from .mark_tables import Row
from .marking import marking_of
from .plugins import call_each
from .policy import Policy, Terms


class Job(NamedTuple):
    student: str
    name: str
    terms: Terms
    digest: str  # Becomes the result's `grading_digest`.
    work: Submission | Result  # A result needs no more than its score and its pages.
    first: Result | None = None  # What the same files got before, whose verdicts stand.
    marks: tuple[Row, ...] = ()
    attempts: tuple[Attempt, ...] = ()


class Outcome(NamedTuple):
    score: float | None
    to_mark: bool
    problems: tuple[str, ...] = ()  # Of plugins, which leave the grade standing.


@dataclass(frozen=True)
class StudentGrader:
    """Turns verdicts into a stored result and its pages. Calling it does a whole job."""

    suite: Suite
    policy: Policy
    folder: ClassFolder
    release: bool
    pages: bool = True  # An attempt that is only compared with others gets none.

    def __call__(self, job: Job) -> Outcome:
        return self.finish(job, verdicts(self.suite, job))

    def close(self) -> None:
        close_launchers()
        close_hosts()

    def settle(self, job: Job, result: Result) -> Result:
        """Work out everything that can change without grading again."""
        assignment = self.suite.assignment
        marking = marking_of(job.marks, self.policy.manual, result)
        result = replace(
            scored(result, self.suite.points),
            assignment=assignment.name,
            title=assignment.title,
            student=job.student,
            name=job.name,
            grading_digest=job.digest,
            marks=marking.marks,
            comments=marking.comments,
            attempts=job.attempts,
        )
        return self.policy.apply(result, job.terms)

    def finish(self, job: Job, result: Result) -> Outcome:
        result = self._store(job, agreeing(result, job.first) if job.first else result)
        problems = write_pages(self.folder, self.release, result) if self.pages else ()
        return Outcome(result.score, result.to_mark, problems)

    def abandon(self, job: Job, error: BaseException) -> Outcome:
        """Record that a job's process was lost. No plugin runs, as one may have been the cause."""
        result = job.work if isinstance(job.work, Result) else self.folder.result(job.student)
        if not result or result.grading_digest != job.digest:
            result = _faulty(self.suite, job, error)
        result = self._store(job, result)
        return Outcome(result.score, result.to_mark, (f"has no report ({describe(error)})",))

    def _store(self, job: Job, result: Result) -> Result:
        if (result := self.settle(job, result)) != job.work:
            self.folder.store(result)
        return result


def verdicts(suite: Suite, job: Job) -> Result:
    if isinstance(job.work, Result):
        return job.work
    try:
        return grade(suite, job.work)
    except InputError:  # About the assignment, such as a package that is not installed.
        raise
    except Exception as error:
        return _faulty(suite, job, error)


def _faulty(suite: Suite, job: Job, error: BaseException) -> Result:
    assert isinstance(job.work, Submission)
    flag = f"the grader failed ({describe(error)}); run the same command again"
    return replace(after_fault(suite, (), flag), submission_digest=job.work.digest)


def write_pages(folder: ClassFolder, release: bool, result: Result) -> tuple[str, ...]:
    return call_each(
        "grader_student_graded",
        folder=folder.path,
        student_view=student_view(result, release=release),
        instructor_view=result,
    )
