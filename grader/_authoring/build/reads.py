"""Noting which files and folders a build reads, so that an edit to any of them rebuilds it."""

import os
import site
import sys
import sysconfig
from collections.abc import Iterator
from functools import cache
from importlib.metadata import entry_points
from itertools import accumulate
from pathlib import Path
from traceback import walk_stack
from typing import Any

from grader._authoring.cache.staleness import CONTENTS, LIBRARY, library_folder
from grader._model.assignment import Assignment
from grader._plugins.hooks import PROJECT
from grader._support.machine import cache_folder

_EVENTS = ("open", "os.listdir", "os.scandir", "sqlite3.connect")
# What is opened under a call from a module that sets this is no file of the author's.
_MARK = "OPENS_NO_AUTHORS_FILE"


class Reads:
    """Notes them for the rest of this process: what one step read, a later one may still use."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment, self._ignored = assignment, _not_the_authors()
        self._paths = {str(assignment.folder / "mistakes")}
        self._name = cache(lambda path: _name(assignment, Path(path), self._ignored))
        sys.addaudithook(self._hear)

    def names(self) -> set[str]:
        # An import may open only the bytecode.
        modules = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
        paths = {*self._paths, *modules, *map(str, self._assignment.given_files().values())}
        return {self._name(path) for path in paths if isinstance(path, str)} - {"", CONTENTS}

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in _EVENTS or not isinstance(path := arguments[0], str | bytes | os.PathLike):
            return
        is_written = event == "open" and (arguments[2] or 0) & (os.O_WRONLY | os.O_CREAT)
        if not (is_written or _is_our_own_reading()):
            self._paths.add(os.path.abspath(os.fsdecode(path)))  # noqa: PTH100 - keeps links


def _is_our_own_reading() -> bool:
    return any(frame.f_globals.get(_MARK) for frame, _ in walk_stack(sys._getframe()))


def _not_the_authors() -> tuple[str, ...]:
    """Python, what is installed and we ourselves: an upgrade must not replace a class's cases."""
    folders: tuple[str | Path, ...] = (
        *map(sysconfig.get_path, ("stdlib", "platstdlib", "scripts")),
        *site.getsitepackages(),
        site.getusersitepackages(),
        Path(__file__).parents[2],
        *("/dev", "/proc", "/sys", "/usr/share"),
    )
    return tuple(f"{Path(folder)}{os.sep}" for folder in (*folders, *_plugins()))


def _plugins() -> Iterator[Path]:
    """Name their files, which lie outside the installed packages where they are being developed."""
    for point in entry_points(group=PROJECT):
        *outer, module = map(sys.modules.get, accumulate(point.module.split("."), "{}.{}".format))
        yield from (Path(f) for each in (*outer, module) if (f := getattr(each, "__file__", None)))
        if not hasattr(module, "grader_assignments"):  # Assignments may share their helpers.
            yield from map(Path, getattr(module, "__path__", ()))


def _name(assignment: Assignment, path: Path, ignored: tuple[str, ...]) -> str:
    if "__pycache__" in path.parts or path.is_relative_to(cache_folder()):
        return ""
    if not path.is_relative_to(assignment.folder):
        if (library := library_folder()) and path.is_relative_to(library):
            return LIBRARY
        is_ours = any(part.endswith((".egg-info", ".dist-info")) for part in path.parts)
        if is_ours or str(path) in sys.path or f"{path}{os.sep}".startswith(ignored):
            return ""
    same_drive = path.anchor == assignment.folder.anchor
    name = Path(os.path.relpath(path, assignment.folder)) if same_drive else path
    return f"{name.as_posix()}/" if path.is_dir() else name.as_posix()
