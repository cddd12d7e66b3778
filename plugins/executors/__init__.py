"""The plugin that grades on a Dask cluster."""

from grader import Executor, hookimpl
from grader.provisional.hooks import on_first_use


@hookimpl(trylast=True)  # So that a course's own takes over.
def grader_executors() -> list[Executor]:
    return [Executor("dask", on_first_use(f"{__name__}.cluster:run"), remote=True)]
