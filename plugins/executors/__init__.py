"""The plugin that grades on a Dask cluster."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grader import hookimpl

if TYPE_CHECKING:
    from grader import Executor


@hookimpl(trylast=True)  # So that a course's own takes over.
def grader_executors() -> list[Executor]:
    from grader import Executor

    from . import cluster

    return [Executor("dask", cluster.run, remote=True)]
