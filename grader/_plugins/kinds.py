"""How a plugin offers a kind of task, or an explainer, and which ones are installed."""

from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Literal, NamedTuple

from grader._model.settings import Settings
from grader._support.errors import GraderFault, describe

from .registry import installed

Part = Literal["stored", "runtime", "answerer", "judge", "feedback", "authoring", "settings"]


class KindMissing(GraderFault):
    pass


class TaskKind(NamedTuple):
    """Something that students write, such as a function or a whole program.

    Each part is named as `module:Name`, so that it is imported only where it is used. All but
    `settings` extend the class of that name in `grader.provisional.kinds` or `.authoring`.

    Functions and classes may be offered again, for another `language` than Python. The stored
    cases and the judge stay the same, and the `answerer` asks a model in that language.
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
    language: str = ""


class Explainer(NamedTuple):
    """Finds the line behind a failure, for the kinds of task that it names."""

    name: str
    kinds: tuple[str, ...]
    finder: str  # A `LineFinder`, as `module:Name`.
    studies: Path | None = None  # A module for Python workers, with a class `Studies`.
    language: str = ""  # As for a `TaskKind`.


@cache
def task_kinds() -> dict[str, TaskKind]:
    return dict(installed().provided("grader_task_kinds", lambda k: _key(k.name, k.language)))


def _key(name: str, language: str) -> str:
    return f"{name} in {language}" if language else name


def kind_named(name: str, language: str = "") -> TaskKind:
    if (key := _key(name, language)) not in task_kinds():
        raise KindMissing(f"no plugin for tasks of the kind {key!r} is installed here")
    return task_kinds()[key]


def other_languages(settings: Settings, kind: str) -> list[str]:
    """Name those of the allowed languages for which a kind is offered again."""
    return [name for name in settings.time_factors if _key(kind, name) in task_kinds()]


@cache
def part_of(kind: str, part: Part, language: str = "") -> Any:
    return imported(getattr(kind_named(kind, language), part))


def imported(name: str) -> Any:
    try:
        return resolve_name(name)
    except Exception as error:
        raise GraderFault(f"a plugin's {name} cannot be imported ({describe(error)})") from error


@cache
def explainers() -> list[Explainer]:
    return [*installed().provided("grader_explainers").values()]


def explainer_of(kind: str, language: str = "") -> Explainer | None:
    return next((e for e in explainers() if kind in e.kinds and e.language == language), None)
