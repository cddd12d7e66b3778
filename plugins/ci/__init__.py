"""The plugin that reports a result to CI systems and to services that grade."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from grader import Reporter, hookimpl

if TYPE_CHECKING:
    from grader import Result


@hookimpl
def grader_reporters() -> list[Reporter]:
    return [_lazy(name) for name in ("classroom50", "github", "gradescope", "junit", "markdown")]


def _lazy(name: str) -> Reporter:
    def render(result: Result) -> str:
        return str(import_module(f".{name}", __name__).render(result))

    return Reporter(name, render)
