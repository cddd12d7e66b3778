"""Grading on a machine that has this package, but not the assignment or the class."""

import weakref
from contextlib import ExitStack
from functools import cached_property
from importlib.metadata import version

from grader._authoring.cache.staleness import files_of
from grader._model.assignment import Assignment
from grader._model.result import Result
from grader._model.suite import Suite
from grader._plugins.hooks import PROJECT
from grader._runtime.python.self_test import require_confinement
from grader._support.errors import InputError
from grader._support.files import write_atomically
from grader._support.locks import remove_abandoned, temporary_folder
from grader._support.translation import speaking, tr

from .student_grader import Job, verdicts


class RemoteGrader:
    """Carries a suite and its assignment's files, and unpacks them where it is first called."""

    def __init__(self, suite: Suite, unconfined: bool) -> None:
        self._release, self._unconfined = version(PROJECT), unconfined
        # Paths stay behind: the other machine may not even have their kind.
        self._files = files_of(suite)
        self._name = suite.assignment.name
        self._settings = suite.assignment.settings
        self._stored, self._points = suite.stored, suite.points

    def __call__(self, job: Job) -> Result:
        with speaking(self._settings.language):  # Until the assignment's files are unpacked.
            suite = self._suite
        with suite.assignment.speaking():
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
                require_confinement()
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
        assignment = Assignment(self._name, folder, self._settings, self._settings)
        return Suite(assignment, self._stored, self._points)
