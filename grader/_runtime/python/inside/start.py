"""The two ways in: a fork server of confined workers, or one worker on its own."""

import os
import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any, NoReturn

from grader._sandbox.inside.channel import BROKE_DOWN, Channel, silence

from . import depth
from .serve import prepare, serve

# Imported once in the fork server, not by every worker.
_COMMON_MODULES = ("bisect", "copy", "dataclasses", "functools", "heapq", "math", "time", "typing")
_SITE_FOLDERS = ("site-packages", "dist-packages")
# The grader watches resident memory. This bounds what can be taken between two of its looks.
_SPARE_ADDRESS_SPACE = 3 * depth.STACK_BYTES + 128 * 2**20


class _AllowedPackages:
    """Finds the installed packages that the assignment allows, and no others."""

    def __init__(self, places: dict[str, str]) -> None:
        self.places = places

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [self.places[name]]) if name in self.places else None


def main(standard_path: list[str], options: dict[str, Any]) -> NoReturn:
    sys.meta_path.append(_AllowedPackages(options["packages"]))
    if options["files"]:
        os.chdir(options["files"])
    work = _fork_server(standard_path, options) if options["fork"] else _serve_alone
    sys.path[:], sys.argv[:] = standard_path, [""]
    sys.dont_write_bytecode = True
    for name in [name for name in sys.modules if name.partition(".")[0] == "grader"]:
        del sys.modules[name]  # `import grader` is left to the student's own files.
    os.environ.clear()
    depth.start_deep(work).acquire()  # A fork takes this thread's stack along.
    os._exit(BROKE_DOWN)


def _serve_alone() -> NoReturn:
    channel = Channel(os.dup(0), os.dup(1))
    silence()
    serve(prepare(), channel, {})


def _fork_server(standard_path: list[str], options: dict[str, Any]) -> Callable[[], NoReturn]:
    from grader._sandbox.inside import confine, forking  # Only Linux has what they import.

    sys.path[:] = standard_path
    for name in (*_COMMON_MODULES, *options["preload"]):
        import_module(name)
    library = [Path(entry).resolve() for entry in standard_path if Path(entry).exists()]
    folders = [*library, *map(Path, options["packages"].values())]
    readable = [*_readable(library, options["packages"]), *[Path()] * bool(options["files"])]
    confinement = confine.Confinement(folders, readable, _SPARE_ADDRESS_SPACE, options["off"])
    return lambda: forking.fork_on_request(confinement, partial(serve, prepare()))


def _readable(library: list[Path], packages: dict[str, str]) -> Iterator[Path]:
    from grader._sandbox.inside.confine import shared_libraries

    for entry in library:
        # Allowing the library's folder whole would expose the packages installed inside it.
        children = entry.iterdir() if entry.is_dir() else [entry]
        yield from (child for child in children if child.name not in _SITE_FOLDERS)
    for name, place in packages.items():
        yield Path(place, name)
        yield from Path(place).glob(f"{name}.*")  # Also numpy.libs, and single-file modules.
    # Extension modules such as zlib load shared libraries, from beside libc or beside Python.
    for folder in {*shared_libraries(), Path(sys.base_prefix, "lib")}:
        yield from folder.glob("*.so*") if any(folder.glob("python*")) else [folder]
