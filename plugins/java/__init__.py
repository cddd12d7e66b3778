"""The plugin for functions and classes in Java. A worker runs the stored cases by reflection."""

from pathlib import Path

from grader import hookimpl
from grader.provisional.hooks import Explainer, TaskKind

NAME = "java"


@hookimpl
def grader_task_kinds() -> list[TaskKind]:
    return [
        TaskKind(
            kind,
            stored=f"grader.provisional.kinds:Stored{kind.title()}",
            runtime=f"{__name__}.runtime:JavaRuntime",
            answerer=f"{__name__}.authoring.answerers:Java{kind.title()}Answerer",
            feedback=f"{__name__}.feedback:Java{kind.title()}Feedback",
            authoring=f"{__name__}.authoring.files:JavaAuthoring",
            scaffold=Path(__file__).with_name("scaffold") / kind,
            language=NAME,
        )
        for kind in ("function", "class")
    ]


@hookimpl
def grader_explainers() -> list[Explainer]:
    finder = f"{__name__}.feedback:BusyLoop"
    return [Explainer("java_loops", ("function", "class"), finder, language=NAME)]
