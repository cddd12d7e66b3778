"""The plugin that writes the page about a whole class, with its students grouped by mistake."""

from grader import ClassRun, hookimpl


@hookimpl
def grader_class_graded(run: ClassRun) -> None:
    from .page import write_index

    write_index(run)
