"""The plugin that writes grades.csv, and fills in the gradebooks of Canvas and Moodle."""

from grader import ClassRun, Gradebook, hookimpl


@hookimpl
def grader_gradebooks() -> list[Gradebook]:
    from . import canvas, moodle

    return [canvas.GRADEBOOK, moodle.GRADEBOOK]


@hookimpl
def grader_class_graded(run: ClassRun) -> None:
    from .grades import write

    write(run)
