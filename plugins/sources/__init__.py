"""The plugin that reads a class: a plain folder, an LMS download, or git clones."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grader import hookimpl

if TYPE_CHECKING:
    from grader import Source


@hookimpl
def grader_sources() -> list[Source]:
    from . import canvas, clones, folder, gradescope, moodle

    return [module.SOURCE for module in (folder, canvas, moodle, gradescope, clones)]
