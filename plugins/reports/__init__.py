"""The plugin that reports a result: as text, as JSON, and as a student's page."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grader import Reporter, hookimpl
from grader.provisional.hooks import on_first_use

if TYPE_CHECKING:
    from pathlib import Path

    from grader import Result


@hookimpl
def grader_reporters() -> list[Reporter]:
    return [
        Reporter("text", on_first_use(f"{__name__}.terminal:render")),
        Reporter("json", _as_json),
        Reporter("html", on_first_use(f"{__name__}.student_page:render")),
    ]


@hookimpl
def grader_student_graded(folder: Path, student_view: Result, instructor_view: Result) -> None:
    from .student_page import write_pages

    write_pages(folder, student_view, instructor_view)


def _as_json(result: Result) -> str:
    import json

    from msgspec import to_builtins

    from .wording import inert

    # ASCII only, so that nothing a student wrote can steer the terminal that shows it.
    return inert(json.dumps(to_builtins(result), indent=2)) + "\n"
