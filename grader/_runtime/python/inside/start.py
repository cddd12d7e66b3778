"""The two ways in: a fork server of confined workers, or one worker on its own."""

import os
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from grader._sandbox.inside.channel import Channel, silence

from . import depth
from .library import AllowedPackages, forget_engine, reach
from .lifetime import run_until_the_end
from .serve import prepare, serve

# Imported once in the fork server, not by every worker.
_COMMON_MODULES = ("bisect", "copy", "dataclasses", "functools", "heapq", "math", "time", "typing")
# The grader watches resident memory. This bounds what can be taken between two of its looks.
_SPARE_ADDRESS_SPACE = 3 * depth.STACK_BYTES + 128 * 2**20


def main(standard_path: list[str], options: dict[str, Any]) -> NoReturn:
    sys.meta_path.append(AllowedPackages(options["packages"]))
    if options["files"]:
        os.chdir(options["files"])
    work = _fork_server(standard_path, options) if options["fork"] else _serve_alone
    forget_engine(standard_path)
    run_until_the_end(work, None if options["fork"] else options["grader"])


def _serve_alone() -> NoReturn:
    channel = Channel(os.dup(0), os.dup(1))
    silence()
    serve(prepare(), channel, {})


def _fork_server(standard_path: list[str], options: dict[str, Any]) -> Callable[[], NoReturn]:
    from grader._sandbox.inside import confine, forking  # Only Linux has what they import.

    folders, readable = reach(standard_path, options["packages"])
    readable += [Path()] * bool(options["files"])
    sys.path[:] = standard_path
    for name in (*_COMMON_MODULES, *options["preload"]):
        import_module(name)
    confinement = confine.Confinement(folders, readable, _SPARE_ADDRESS_SPACE, options["off"])
    return lambda: forking.fork_on_request(confinement, partial(serve, prepare()))
