"""The two ways in: a fork server of confined commands, or one Python program on its own."""

import os
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any, NoReturn

from grader._runtime.python.inside import depth
from grader._runtime.python.inside.library import AllowedPackages, forget_engine, reach
from grader._runtime.python.inside.lifetime import wait_for
from grader._sandbox.inside.channel import BROKE_DOWN

from .script import interpret

# Imported once in the fork server, not by every run.
_COMMON_MODULES = ("bisect", "collections", "heapq", "itertools", "math")


def main(standard_path: list[str], options: dict[str, Any]) -> NoReturn:
    sys.meta_path.append(AllowedPackages(options["packages"]))
    alone = partial(interpret, sys.argv[2:])
    work = _fork_server(standard_path, options) if options["fork"] else alone
    forget_engine(standard_path)
    running = depth.start_deep(work)  # A fork takes this thread's stack along.
    if options["fork"]:
        running.acquire()
    else:
        wait_for(running, options["grader"])
    os._exit(BROKE_DOWN)


def _fork_server(standard_path: list[str], options: dict[str, Any]) -> Callable[[], NoReturn]:
    from grader._sandbox.inside.commands import start_on_request  # Only Linux has its imports.

    library, readable = reach(standard_path, options["packages"])
    sys.path[:] = standard_path
    for name in (*_COMMON_MODULES, *options["preload"]):
        import_module(name)
    return partial(start_on_request, library, readable, interpret, options["off"])
