"""Grading one job on another machine, for an executor such as a cluster."""

import weakref
from contextlib import ExitStack
from functools import cached_property
from importlib.metadata import version

from grader._model.assignment import PUBLIC_FILES, Assignment
from grader._model.result import Result
from grader._model.suite import Suite
from grader._plugins.hooks import PROJECT
from grader._runtime.python.sandboxes import require_confinement
from grader._sandbox.protections import refusing_unconfined
from grader._support.errors import InputError
from grader._support.files import remove_abandoned, temporary_folder, write_atomically
from grader._support.translation import speaking, tr

from .student_grader import Job, verdicts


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


def files_of(suite: Suite) -> dict[str, bytes]:
    """Read what another machine needs of the folder: its public part, and what the build read."""
    if suite.assignment.format:
        return {}  # Its suite holds all of that.
    folder = suite.assignment.folder
    paths = {
        *folder.glob("*.py"),
        *(folder / name for name in (*PUBLIC_FILES, *suite.stored.reads)),
    }
    paths |= {*suite.assignment.data_files().values()}
    inside = (p for p in paths if p.is_file() and p.is_relative_to(folder) and ".." not in p.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in inside}
