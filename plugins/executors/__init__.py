"""The plugin that provides places to grade: this machine's cores, and a Dask cluster."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grader import hookimpl

if TYPE_CHECKING:
    from grader import Executor


@hookimpl
def grader_executors() -> list[Executor]:
    from grader import Executor

    from . import cluster, local

    return [Executor("local", local.run), Executor("dask", cluster.run, remote=True)]
