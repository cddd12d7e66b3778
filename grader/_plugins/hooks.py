"""The hooks that plugins implement."""

from __future__ import annotations

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Protocol

import pluggy

if TYPE_CHECKING:
    from collections.abc import Callable
    from pathlib import Path

    import click

    from grader._model.result import Result
    from grader._model.term import TermRun

    from .contracts import ClassRun, Executor, Gradebook, KitTarget, Reporter, Source
    from .kinds import Explainer, TaskKind
    from .languages import Language

PROJECT = "algograder"
hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


def on_first_use(name: str) -> Callable[..., Any]:
    """Stand in for the function `module:name`, whose module is imported when it is called."""
    return lambda *arguments: resolve_name(name)(*arguments)


class Hooks(Protocol):
    """A plugin implements any of these, as functions marked `@grader.hookimpl`."""

    @hookspec
    def grader_assignments(self) -> list[Path]:
        """Return the folders of the assignments that this plugin provides."""

    @hookspec
    def grader_languages(self) -> list[Language]:
        """Return the languages that this plugin adds for whole programs."""

    @hookspec
    def grader_reporters(self) -> list[Reporter]:
        """Return the formats that this plugin adds to `grader check`."""

    @hookspec
    def grader_kit_targets(self) -> list[KitTarget]:
        """Return the targets that this plugin adds to `grader kit --for`."""

    @hookspec
    def grader_commands(self) -> list[click.Command]:
        """Return the commands that this plugin adds to `grader`."""

    @hookspec
    def grader_sources(self) -> list[Source]:
        """Return the layouts of submissions that this plugin reads for `grader grade`."""

    @hookspec
    def grader_gradebooks(self) -> list[Gradebook]:
        """Return the kinds of gradebook that this plugin fills in."""

    @hookspec
    def grader_executors(self) -> list[Executor]:
        """Return the places where this plugin can grade a class."""

    @hookspec
    def grader_student_graded(
        self, folder: Path, student_view: Result, instructor_view: Result
    ) -> None:
        """Write one student's files into a class's folder. Runs in any process, in any order."""

    @hookspec
    def grader_class_graded(self, run: ClassRun) -> None:
        """Write the files that describe a whole class, once everyone has a result."""

    # The rest are provisional, like the names in `grader.provisional`.

    @hookspec
    def grader_task_kinds(self) -> list[TaskKind]:
        """Return the kinds of task that this plugin adds."""

    @hookspec
    def grader_explainers(self) -> list[Explainer]:
        """Return this plugin's ways to find the line behind a failure."""

    @hookspec
    def grader_term_graded(self, term: TermRun) -> None:
        """Write the files that describe a whole term, once its weeks are graded."""

    @hookspec
    def grader_doctor(self) -> None:
        """Print, for `grader doctor`, whether what this plugin needs works on this machine."""
