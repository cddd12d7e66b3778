"""What of Python a confined process may import: the standard library, and allowed packages."""

import os
import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

_SITE_FOLDERS = ("site-packages", "dist-packages")


class AllowedPackages:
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


def reach(standard_path: list[str], packages: dict[str, str]) -> tuple[list[Path], list[Path]]:
    """Return the folders that must be listed, and the paths that must be read."""
    library = [Path(entry).resolve() for entry in standard_path if Path(entry).exists()]
    return [*library, *map(Path, packages.values())], [*_readable(library, packages)]


def _readable(library: list[Path], packages: dict[str, str]) -> Iterator[Path]:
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
