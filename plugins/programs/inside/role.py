"""What a host of commands does once its interpreter has started."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from .script import interpret

# Imported once in the fork server, not by every run.
COMMON_MODULES = ("bisect", "collections", "heapq", "itertools", "math")


def alone(arguments: list[str], options: dict[str, Any]) -> NoReturn:
    interpret(arguments)


def server(
    library: list[Path], readable: list[Path], options: dict[str, Any]
) -> Callable[[], NoReturn]:
    from .commands import start_on_request  # Only Linux has what it imports.

    return partial(start_on_request, library, readable, interpret, options["off"])
