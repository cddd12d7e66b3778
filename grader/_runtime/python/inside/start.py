"""How every host's interpreter starts: what it may import, what it then does, and when it ends.

The rest is up to its *role*, a module with three names. `alone(arguments, options)` is the whole
life of a spawned process. A fork server imports `COMMON_MODULES`, and runs what `server(library,
readable, options)` returns. No module of the engine can be imported after that has returned.
"""

import _thread
import os
import sys
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from grader._sandbox.inside.channel import BROKE_DOWN

from .depth import start_deep

_SITE_FOLDERS = ("site-packages", "dist-packages")
_LOOK_SECONDS = 0.5


def main(standard_path: list[str], options: dict[str, Any]) -> NoReturn:
    standard_path += [each for each in options["path"] if each not in standard_path]
    sys.path += standard_path
    role = _of_plugin(options, "role") or import_module(".role", __package__)
    options["studies"] = getattr(_of_plugin(options, "studies"), "Studies", None)
    options["service"] = getattr(_of_plugin(options, "service"), "serve", None)
    packages = options["packages"]
    sys.meta_path.append(_AllowedPackages(packages))
    if options["files"]:
        os.chdir(options["files"])
    if options["fork"]:
        library = [Path(entry).resolve() for entry in standard_path if Path(entry).exists()]
        readable = [*_readable(library, packages)]
        sys.path[:] = standard_path
        for name in (*role.COMMON_MODULES, *options["preload"]):
            import_module(name)
        work = role.server([*library, *map(Path, packages.values())], readable, options)
    else:
        work = partial(role.alone, sys.argv[2:], options)
    forget_engine(standard_path)
    running = start_deep(work)  # A fork takes this thread's stack along.
    if options["fork"]:
        running.acquire()  # A fork server ends when its socket closes.
    else:  # Only Linux ends a process with its parent, and a loop would run until a restart.
        _wait_for(running, options["grader"])
    os._exit(BROKE_DOWN)


def _of_plugin(options: dict[str, Any], key: str) -> ModuleType | None:
    """Import it with its folder as a package of the engine's, and nothing else of the plugin."""
    if not (file := options[key]):
        return None
    package = sys.modules[f"grader.{key}"] = ModuleType(f"grader.{key}")
    package.__path__ = [str(Path(file).parent)]
    return import_module(f"grader.{key}.{Path(file).stem}")


class _AllowedPackages:
    """Finds the installed packages that the assignment allows, and no others."""

    def __init__(self, places: dict[str, str]) -> None:
        self.places = places

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [self.places[name]]) if name in self.places else None


def forget_engine(standard_path: list[str]) -> None:
    sys.path[:], sys.argv[:] = standard_path, [""]
    sys.dont_write_bytecode = True
    for name in [name for name in sys.modules if name.partition(".")[0] == "grader"]:
        del sys.modules[name]  # `import grader` is left to the student's own files.
    # Without this one, Windows cannot import asyncio, nor what imports it, such as unittest.mock.
    for name in os.environ.keys() - {"SYSTEMROOT"}:
        del os.environ[name]


def _readable(library: list[Path], packages: dict[str, str]) -> Iterator[Path]:
    """List what must be opened to import the standard library, and the allowed packages."""
    from grader._sandbox.inside.rights import shared_libraries, without_python  # Only on Linux.

    for entry in library:
        # Allowing the library's folder whole would expose the packages installed inside it.
        children = entry.iterdir() if entry.is_dir() else [entry]
        yield from (child for child in children if child.name not in _SITE_FOLDERS)
    for name, place in packages.items():
        yield Path(place, name)
        yield from Path(place).glob(f"{name}.*")  # Also numpy.libs, and single-file modules.
    # Extension modules such as zlib load shared libraries, from beside libc or beside Python.
    for folder in {*shared_libraries(), Path(sys.base_prefix, "lib")}:
        yield from without_python(folder, "*.so*")


def _wait_for(running: _thread.LockType, grader: int) -> None:
    """Return when the work has ended, or the process `grader`, which started us, has gone."""
    if sys.platform == "win32":  # There an orphan keeps its parent's number.
        import _winapi

        try:
            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, grader)
        except OSError:  # Not being allowed to watch is no reason to fail a student.
            running.acquire()
            return
        while not running.acquire(timeout=_LOOK_SECONDS):
            if _winapi.WaitForSingleObject(handle, 0) == _winapi.WAIT_OBJECT_0:
                return
    else:
        parent = os.getppid()  # The grader, unless our Python is behind a wrapper.
        while not running.acquire(timeout=_LOOK_SECONDS):
            if os.getppid() != parent:
                return
