"""The plugin that makes checks of an instructor's own pytest or unittest files."""

from pathlib import Path

from grader import hookimpl
from grader.provisional.hooks import Explainer, TaskKind

TESTS = TaskKind(
    "tests",
    stored=f"{__name__}.stored:StoredTests",
    runtime=f"{__name__}.runtime:TestsRuntime",
    judge=f"{__name__}.judge:TestsJudge",
    feedback=f"{__name__}.feedback:TestsFeedback",
    authoring=f"{__name__}.authoring.kind:TestsAuthoring",
    scaffold=Path(__file__).with_name("scaffold"),
    files=("tests/**/test*.py", "tests/**/*_test.py"),
    inside=(Path(__file__).with_name("inside") / "service.py",),
)


@hookimpl
def grader_task_kinds() -> list[TaskKind]:
    return [TESTS]


@hookimpl
def grader_explainers() -> list[Explainer]:
    return [Explainer("replayed_calls", (TESTS.name,), f"{__name__}.lines:ReplayedCalls")]
