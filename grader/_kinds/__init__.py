"""The two kinds of task that the engine itself offers: Python functions and classes."""

from pathlib import Path

from grader._plugins.hooks import hookimpl
from grader._plugins.kinds import TaskKind

_RUNTIME = "grader._runtime.python.runtime:PythonRuntime"
_SCAFFOLDS = Path(__file__).parents[1] / "_authoring" / "scaffold"


@hookimpl
def grader_task_kinds() -> list[TaskKind]:
    return [
        TaskKind(
            "function",
            stored="grader._model.suite:StoredFunction",
            runtime=_RUNTIME,
            answerer="grader._authoring.kinds.functions:FunctionAnswerer",
            judge="grader._kinds.functions.judge:FunctionJudge",
            feedback="grader._kinds.functions.feedback:FunctionFeedback",
            authoring="grader._authoring.kinds.functions:FunctionAuthoring",
            scaffold=_SCAFFOLDS / "function",
        ),
        TaskKind(
            "class",
            stored="grader._model.suite:StoredClass",
            runtime=_RUNTIME,
            answerer="grader._authoring.kinds.classes:ClassAnswerer",
            judge="grader._kinds.classes.judge:ScriptJudge",
            feedback="grader._kinds.classes.feedback:ScriptFeedback",
            authoring="grader._authoring.kinds.classes:ClassAuthoring",
            scaffold=_SCAFFOLDS / "class",
        ),
    ]
