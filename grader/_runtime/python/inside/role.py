"""What a host of workers does once its interpreter has started."""

import os
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from grader._sandbox.inside.channel import Channel, silence

from . import depth
from .console import Console
from .serve import serve

# Imported once in the fork server, not by every worker.
COMMON_MODULES = ("bisect", "copy", "dataclasses", "functools", "heapq", "math", "time", "typing")
# The grader watches resident memory. This bounds what can be taken between two of its looks.
_SPARE_ADDRESS_SPACE = 3 * depth.STACK_BYTES + 128 * 2**20


def alone(arguments: list[str], options: dict[str, Any]) -> NoReturn:
    if not (channel := options.get("channel")):  # WebAssembly brings its own.
        channel = Channel(os.dup(0), os.dup(1))
        silence()
    serve(_prepare(), channel, {}, options["studies"], options["service"])


def server(
    library: list[Path], readable: list[Path], options: dict[str, Any]
) -> Callable[[], NoReturn]:
    import resource  # Only Linux has it, and what these import.

    from grader._sandbox.inside.confine import Guards, may_drop_user
    from grader._sandbox.inside.forking import fork_on_request
    from grader._sandbox.inside.rights import rights_to_read

    pages = int(Path("/proc/self/statm").read_bytes().split()[0])
    address_space = pages * resource.getpagesize() + _SPARE_ADDRESS_SPACE
    rights = rights_to_read(library, [*readable, Path()] if options["files"] else readable)
    off = options["off"]
    guards = Guards("worker", rights, may_drop_user(library, off), off)

    def live(console: Console, memory_mb: int, socket: int, parent: int) -> NoReturn:
        silence()
        limits = (
            (resource.RLIMIT_AS, address_space + memory_mb * 2**20),
            (resource.RLIMIT_FSIZE, 0),
            (resource.RLIMIT_NOFILE, 64),
        )
        unguarded = guards.enforce(parent, limits)
        serve(console, Channel(socket, socket), unguarded, options["studies"], options["service"])

    def fork_workers() -> NoReturn:
        console = _prepare()
        fork_on_request(lambda memory_mb, ends: partial(live, console, memory_mb, *ends), None, off)

    return fork_workers


def _prepare() -> Console:
    """Set up what every worker shares. A fork server does so once, before it forks."""
    depth.ignore_student_limits()
    warnings.simplefilter("ignore")
    return Console()
