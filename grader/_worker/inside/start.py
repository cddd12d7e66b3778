"""The two ways in: a template that forks confined workers, or one worker on its own."""

import contextlib
import gc
import json
import os
import socket
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any, NoReturn

from .channel import Channel
from .serve import forget_the_engine, serve

# Imported once in the template, not by every worker.
_COMMON_MODULES = ("bisect", "copy", "dataclasses", "functools", "heapq", "math", "time", "typing")


class _AllowedPackages:
    """Finds the installed packages that the assignment allows, and no others."""

    def __init__(self, places: dict[str, str]) -> None:
        self.places = places

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [self.places[name]]) if name in self.places else None


def main(standard_path: list[str], options: dict[str, Any]) -> NoReturn:
    if options["fork"]:
        from .confine import Confinement  # Before the engine's folders leave the path.
    sys.path[:] = standard_path
    sys.argv[:] = [""]
    sys.meta_path.append(_AllowedPackages(options["packages"]))
    if options["fork"]:
        for name in (*_COMMON_MODULES, *options["preload"]):
            import_module(name)
        confinement = Confinement(standard_path, options["packages"], options["off"])
    forget_the_engine()
    os.environ.clear()
    if options["fork"]:
        _fork_on_request(socket.socket(fileno=os.dup(0)), confinement)
    channel = Channel(os.dup(0), os.dup(1))
    _silence()
    serve(channel)


def _fork_on_request(control: socket.socket, confinement: Any) -> NoReturn:
    """Answer ["fork", megabytes] with a process id, and ["reap", id] with its exit code."""
    template = os.getpid()
    gc.freeze()  # Or each worker's first collection would copy every page.
    with contextlib.suppress(ConnectionError):
        control.send(b"0")
        while (request := socket.recv_fds(control, 100, 1))[0]:
            (verb, number), ends = json.loads(request[0]), request[1]
            if verb == "reap":
                reply = os.waitstatus_to_exitcode(os.waitpid(number, 0)[1])
            elif reply := os.fork():
                os.close(ends[0])
            else:
                try:
                    control.close()
                    _silence()
                    confinement.apply(template, memory_mb=number)
                    serve(Channel(ends[0], ends[0]))
                finally:
                    os._exit(1)
            control.send(b"%d" % reply)
    os._exit(0)


def _silence() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    os.close(nowhere)
