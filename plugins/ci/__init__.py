"""The plugin that reports a result to CI systems."""

from grader import Reporter, hookimpl
from grader.provisional.hooks import on_first_use


@hookimpl
def grader_reporters() -> list[Reporter]:
    names = "github", "junit", "markdown"
    return [Reporter(name, on_first_use(f"{__name__}.{name}:render")) for name in names]
