"""The plugin that writes the pages about a whole class, and about a whole term."""

from typing import TYPE_CHECKING

from grader import ClassRun, hookimpl

if TYPE_CHECKING:
    from grader.provisional.term import TermRun


@hookimpl
def grader_class_graded(run: ClassRun) -> None:
    from .page import write_index

    write_index(run)


@hookimpl
def grader_term_graded(term: "TermRun") -> None:
    from .term import write_term

    write_term(term)
