"""How a plugin offers a kind of task, or an explainer, and which ones are installed."""

from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Literal, NamedTuple

from grader._support.errors import GraderFault, describe

from .registry import installed

Part = Literal["stored", "runtime", "answerer", "judge", "feedback", "authoring", "settings"]


class KindMissing(GraderFault):
    pass


class TaskKind(NamedTuple):
    """Something that students write, such as a function or a whole program.

    Each part is named as `module:Name`, so that it is imported only where it is used. All but
    `settings` extend the class of that name in `grader.provisional.kinds` or `.authoring`.
    """

    name: str  # A declaration's `kind`, and the tag of its stored form.
    stored: str  # A `StoredTask`: what a suite keeps of it.
    runtime: str  # Loads a submission, and runs cases on it.
    answerer: str = ""  # Validates a declaration, and asks its model.
    judge: str = "grader._grading.judge:Judge"
    feedback: str = "grader._feedback.feedback:Feedback"
    authoring: str = "grader._authoring.authoring:Authoring"
    scaffold: Path | None = None  # What `grader new --kind` copies.
    # For a format of its own, with no checks.py: the file that marks such a folder, and a function
    # that reads its `Settings`, given the folder and a language.
    marker: str = ""
    settings: str = ""
    # For tasks that are files of their own, with or without a checks.py: patterns that find them.
    files: tuple[str, ...] = ()
    # Its roles and services that run beside a student's Python, to be packed for WebAssembly.
    inside: tuple[Path, ...] = ()


class Explainer(NamedTuple):
    """Finds the line behind a failure, for the kinds of task that it names."""

    name: str
    kinds: tuple[str, ...]
    finder: str  # A `LineFinder`, as `module:Name`.
    studies: Path | None = None  # A module for Python workers, with a class `Studies`.


@cache
def task_kinds() -> dict[str, TaskKind]:
    return dict(installed().provided("grader_task_kinds"))


def kind_named(name: str) -> TaskKind:
    if name not in task_kinds():
        raise KindMissing(f"no plugin for tasks of the kind {name!r} is installed here")
    return task_kinds()[name]


@cache
def part_of(kind: str, part: Part) -> Any:
    return imported(getattr(kind_named(kind), part))


def imported(name: str) -> Any:
    try:
        return resolve_name(name)
    except Exception as error:
        raise GraderFault(f"a plugin's {name} cannot be imported ({describe(error)})") from error


@cache
def explainers() -> list[Explainer]:
    return [*installed().provided("grader_explainers").values()]


def explainer_of(kind: str) -> Explainer | None:
    return next((each for each in explainers() if kind in each.kinds), None)
