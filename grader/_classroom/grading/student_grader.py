"""What is done for one student, in whichever process an executor chooses."""

import weakref
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from typing import NamedTuple

from msgspec.structs import replace

from grader._authoring.cache.staleness import files_of
from grader._grading.scoring import scored
from grader._model.assignment import Assignment
from grader._model.result import Attachment, Attempt, Result, student_view
from grader._model.submission import Submission
from grader._model.suite import Suite
from grader._pipeline.grade import grade
from grader._pipeline.results import after_fault
from grader._plugins.hooks import PROJECT
from grader._runtime.python.launching import close_hosts
from grader._runtime.python.sandboxes import require_confinement
from grader._sandbox.protections import refusing_unconfined
from grader._support.errors import InputError, describe
from grader._support.files import remove_abandoned, temporary_folder, write_atomically
from grader._support.machine import use_reading
from grader._support.translation import speaking, tr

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


class RemoteGrader:
    """Grades on a machine that has this package, but not the assignment or the class.

    It carries a suite and its assignment's files, and unpacks them where it is first called.
    """

    def __init__(self, suite: Suite, unconfined: bool) -> None:
        self._release, self._unconfined = version(PROJECT), unconfined
        # Paths stay behind: the other machine may not even have their kind.
        self._files = files_of(suite)
        self._name, self._kinds = suite.assignment.name, suite.assignment.kinds
        self._settings = suite.assignment.settings
        self._stored, self._points = suite.stored, suite.points

    def __call__(self, job: Job) -> Result:
        with speaking(self._settings.language):  # Until the assignment's files are unpacked.
            suite = self._suite
        with suite.assignment.speaking(), refusing_unconfined(not self._unconfined):
            return verdicts(suite, job)

    @cached_property
    def _suite(self) -> Suite:
        if (theirs := version(PROJECT)) != self._release:
            raise InputError(
                tr(
                    "a worker has {project} {theirs}; install {ours} on each",
                    project=PROJECT,
                    theirs=theirs,
                    ours=self._release,
                )
            )
        try:
            if not self._unconfined:
                require_confinement(self._settings)
        except InputError as error:
            raise InputError(
                tr("a worker of the cluster cannot confine code: {error}", error=error)
            ) from None
        remove_abandoned()
        stack = ExitStack()
        weakref.finalize(self, stack.close)
        folder = stack.enter_context(temporary_folder())
        for name, content in self._files.items():
            write_atomically(folder / name, content)
        assignment = Assignment(
            self._name, folder, self._settings, self._settings, kinds=self._kinds
        )
        return Suite(assignment, self._stored, self._points)
