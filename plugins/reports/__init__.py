"""The plugin that reports results: as text, as JSON, and as pages for a student and a class."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grader import Reporter, hookimpl

if TYPE_CHECKING:
    from pathlib import Path

    from grader import ClassRun, Result


@hookimpl
def grader_reporters() -> list[Reporter]:
    return [Reporter("text", _as_text), Reporter("json", _as_json), Reporter("html", _as_html)]


@hookimpl
def grader_student_graded(folder: Path, student_view: Result, instructor_view: Result) -> None:
    from .student_page import write_pages

    write_pages(folder, student_view, instructor_view)


@hookimpl
def grader_class_graded(run: ClassRun) -> None:
    from .class_page import write_index

    write_index(run)


def _as_text(result: Result) -> str:
    from .terminal import render

    return render(result)


def _as_json(result: Result) -> str:
    import json

    from msgspec import to_builtins

    from .wording import inert

    # ASCII only, so that nothing a student wrote can steer the terminal that shows it.
    return inert(json.dumps(to_builtins(result), indent=2)) + "\n"


def _as_html(result: Result) -> str:
    from .student_page import render

    return render(result)
