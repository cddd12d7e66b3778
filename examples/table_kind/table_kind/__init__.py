"""A kind of task in which students work a function out by hand, and hand in a table of it."""

from grader import hookimpl
from grader.provisional.hooks import TaskKind


@hookimpl
def grader_task_kinds():
    return [
        TaskKind(
            "table",
            stored="table_kind.grading:StoredTable",
            runtime="table_kind.grading:TableRuntime",
            answerer="table_kind.authoring:TableAnswerer",
        )
    ]
