"""The plugin that writes grades.csv, and fills in the gradebooks of each LMS."""

from grader import ClassRun, Gradebook, hookimpl


@hookimpl
def grader_gradebooks() -> list[Gradebook]:
    from . import blackboard, brightspace, canvas, moodle

    return [module.GRADEBOOK for module in (canvas, moodle, blackboard, brightspace)]


@hookimpl
def grader_class_graded(run: ClassRun) -> None:
    from .grades import write

    write(run)
