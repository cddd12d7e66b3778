"""The plugin that takes a folder in the ICPC problem package format as an assignment."""

from grader import hookimpl
from grader.provisional.hooks import TaskKind

from ..programs import PROGRAM

PACKAGE_FILE = "problem.yaml"


@hookimpl
def grader_task_kinds() -> list[TaskKind]:
    """A package is graded as any program is, but is read, audited and handed out in its own way."""
    package = PROGRAM._replace(
        name="package",
        stored=f"{__name__}.stored:StoredPackage",
        authoring=f"{__name__}.authoring.kind:PackageAuthoring",
        scaffold=None,
        marker=PACKAGE_FILE,
        settings=f"{__name__}.authoring.problem:package_settings",
    )
    return [package]
