"""The two ways in: a template that forks confined workers, or one worker on its own."""

import gc
import json
import os
import socket
import sys
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import SimpleNamespace
from typing import Any, NoReturn

from . import depth
from .channel import BROKE_DOWN, Channel, SlateChannel
from .serve import prepare, serve

# Imported once in the template, not by every worker.
_COMMON_MODULES = ("bisect", "copy", "dataclasses", "functools", "heapq", "math", "time", "typing")


class _AllowedPackages:
    """Finds the installed packages that the assignment allows, and no others."""

    def __init__(self, places: dict[str, str]) -> None:
        self.places = places

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [self.places[name]]) if name in self.places else None


def main(standard_path: list[str], options: dict[str, Any]) -> NoReturn:
    confine = _import_confine() if options["fork"] else None  # While the engine is on the path.
    sys.path[:] = standard_path
    sys.argv[:] = [""]
    sys.meta_path.append(_AllowedPackages(options["packages"]))
    work = _serve_alone
    if confine:
        for name in (*_COMMON_MODULES, *options["preload"]):
            import_module(name)
        confinement = confine.Confinement(standard_path, options["packages"], options["off"])
        work = partial(_fork_on_request, confinement)
    _forget_the_engine()
    os.environ.clear()
    depth.start_deep(work).acquire()  # A fork takes this thread's stack along.
    os._exit(BROKE_DOWN)


def _import_confine() -> Any:
    """Its libraries would search for libc, with `ldconfig` and modules that slow every fork."""
    import ctypes

    stand_in: Any = SimpleNamespace(find_library=lambda name: None)
    vars(ctypes)["util"] = sys.modules["ctypes.util"] = stand_in
    from . import confine

    del sys.modules["ctypes.util"]
    return confine


def _forget_the_engine() -> None:
    """Leave `import grader` to the student's own files, and write no bytecode."""
    sys.dont_write_bytecode = True
    for name in [name for name in sys.modules if name.partition(".")[0] == "grader"]:
        del sys.modules[name]


def _serve_alone() -> NoReturn:
    channel = Channel(os.dup(0), os.dup(1))
    _silence()
    serve(channel, prepare(), {})


def _fork_on_request(confinement: Any) -> NoReturn:
    """Answer ["fork", megabytes] with a process id, and ["reap", id] with its exit code."""
    control, template = socket.socket(fileno=os.dup(0)), os.getpid()
    errors, console = sys.stderr, prepare()
    gc.freeze()  # Or each worker's first collection would copy every page.

    def become_worker(memory_mb: int, ends: list[int]) -> NoReturn:
        try:
            control.close()
            _silence()
            unguarded = confinement.apply(template, memory_mb)
            serve(SlateChannel(*ends), console, unguarded)
        finally:
            os._exit(1)

    try:
        control.send(b"0")
        while (request := socket.recv_fds(control, 100, 2))[0]:
            (verb, number), ends = json.loads(request[0]), request[1]
            if verb == "reap":
                reply = os.waitstatus_to_exitcode(os.waitpid(number, 0)[1])
            elif reply := os.fork():
                os.close(ends[0])
                os.close(ends[1])
            else:
                become_worker(number, ends)
            control.send(b"%d" % reply)
    except ConnectionError:
        pass  # The grader has gone.
    except Exception as error:  # As when the machine has no process left to give.
        print(repr(error), file=errors, flush=True)
    os._exit(0)


def _silence() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    os.close(nowhere)
