"""The plugin that provides this folder as the assignment `knapsack`."""

from pathlib import Path

from grader import hookimpl


@hookimpl
def grader_assignments() -> list[Path]:
    return [Path(__file__).parent]
