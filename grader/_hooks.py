"""The hooks that plugins implement, and what crosses them."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import pluggy

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Mapping
    from pathlib import Path

    import click

    from ._classroom.contracts import Executor, Gradebook, Source
    from ._result import Result
    from ._suite import Suite

PROJECT = "algograder"
hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


class Reporter(NamedTuple):
    """A format for `grader check --format NAME`. `render` gets the student's view."""

    name: str
    render: Callable[[Result], str]


class KitTarget(NamedTuple):
    """Someone to write a kit for, with `grader kit --for NAME`.

    `arrange` gets the suite that is shipped and the plain kit's files by path: README.md, the
    starter, requirements.txt and the assignment folder `.grader`. It returns the files to write.
    """

    name: str
    arrange: Callable[[Suite, dict[str, bytes]], dict[str, bytes]]
    plugins: tuple[str, ...]  # The modules and packages to ship with the engine.
    advice: str = ""  # Tells the instructor what to do with it.
    private: bool = False  # Whether it holds the hidden checks and the second seed's cases.
    zipped: bool = False


class ClassRun(NamedTuple):
    """A graded class. Each call of `results` reads them from disk again, ordered by student."""

    folder: Path
    assignment: str
    title: str
    results: Callable[[], Iterator[Result]]
    # (student, name) for those on the roster who handed in nothing.
    absent: tuple[tuple[str, str], ...] = ()
    # (what, why) for whatever else the instructor should know, such as a file not graded.
    remarks: tuple[tuple[str, str], ...] = ()
    # The `Handin.origin` of each student who has work and a row in the gradebook.
    origins: Mapping[str, str] = {}
    release: bool = False  # Whether students are shown the hidden checks.


class Hooks:
    """A plugin implements any of these, as functions marked `@grader.hookimpl`."""

    @hookspec
    def grader_assignments(self) -> list[Path]:
        """Return the folders of the assignments that this plugin provides."""
        raise NotImplementedError

    @hookspec
    def grader_reporters(self) -> list[Reporter]:
        """Return the formats that this plugin adds to `grader check`."""
        raise NotImplementedError

    @hookspec
    def grader_kit_targets(self) -> list[KitTarget]:
        """Return the targets that this plugin adds to `grader kit --for`."""
        raise NotImplementedError

    @hookspec
    def grader_commands(self) -> list[click.Command]:
        """Return the commands that this plugin adds to `grader`."""
        raise NotImplementedError

    @hookspec
    def grader_sources(self) -> list[Source]:
        """Return the layouts of submissions that this plugin reads for `grader grade`."""
        raise NotImplementedError

    @hookspec
    def grader_gradebooks(self) -> list[Gradebook]:
        """Return the kinds of gradebook that this plugin fills in."""
        raise NotImplementedError

    @hookspec
    def grader_executors(self) -> list[Executor]:
        """Return the places where this plugin can grade a class."""
        raise NotImplementedError

    @hookspec
    def grader_student_graded(
        self, folder: Path, student_view: Result, instructor_view: Result
    ) -> None:
        """Write one student's files into a class's folder. Runs in any process, in any order."""

    @hookspec
    def grader_class_graded(self, run: ClassRun) -> None:
        """Write the files that describe a whole class, once everyone has a result."""
