"""The plugin for tasks that ask for a whole program, in any language that a plugin describes."""

from pathlib import Path

from grader import hookimpl
from grader.provisional.hooks import Explainer, TaskKind

PROGRAM = TaskKind(
    "program",
    stored=f"{__name__}.stored:StoredProgram",
    runtime=f"{__name__}.runtime:ProgramRuntime",
    answerer=f"{__name__}.authoring:ProgramAnswerer",
    judge=f"{__name__}.judge:OutputJudge",
    feedback=f"{__name__}.feedback:ProgramFeedback",
    authoring=f"{__name__}.authoring:ProgramAuthoring",
    scaffold=Path(__file__).with_name("scaffold"),
    inside=(Path(__file__).with_name("inside") / "role.py",),
)


@hookimpl
def grader_task_kinds() -> list[TaskKind]:
    return [PROGRAM]


@hookimpl
def grader_explainers() -> list[Explainer]:
    return [Explainer("checked_run", ("program", "package"), f"{__name__}.feedback:CheckedRun")]


@hookimpl
def grader_doctor() -> None:
    from .self_test import show_languages

    show_languages()
