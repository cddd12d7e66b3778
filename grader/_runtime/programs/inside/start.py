"""The two ways in: a fork server of confined commands, or one Python program on its own."""

import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any, NoReturn

from grader._runtime.python.inside.library import AllowedPackages, forget_engine, reach
from grader._runtime.python.inside.lifetime import run_until_the_end

from .script import interpret

# Imported once in the fork server, not by every run.
_COMMON_MODULES = ("bisect", "collections", "heapq", "itertools", "math")


def main(standard_path: list[str], options: dict[str, Any]) -> NoReturn:
    sys.meta_path.append(AllowedPackages(options["packages"]))
    alone = partial(interpret, sys.argv[2:])
    work = _fork_server(standard_path, options) if options["fork"] else alone
    forget_engine(standard_path)
    run_until_the_end(work, None if options["fork"] else options["grader"])


def _fork_server(standard_path: list[str], options: dict[str, Any]) -> Callable[[], NoReturn]:
    from grader._sandbox.inside.commands import start_on_request  # Only Linux has its imports.

    library, readable = reach(standard_path, options["packages"])
    sys.path[:] = standard_path
    for name in (*_COMMON_MODULES, *options["preload"]):
        import_module(name)
    return partial(start_on_request, library, readable, interpret, options["off"])
