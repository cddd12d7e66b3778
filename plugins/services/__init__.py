"""The plugin that reports a result to a service that grades."""

from grader import Reporter, hookimpl
from grader.provisional.hooks import on_first_use


@hookimpl
def grader_reporters() -> list[Reporter]:
    names = "classroom50", "gradescope"
    return [Reporter(name, on_first_use(f"{__name__}.{name}:render")) for name in names]
