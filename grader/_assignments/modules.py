"""Importing an assignment's modules into our own process, and reading those that it hands out."""

import hashlib
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, chdir, nullcontext
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import NoReturn

from grader._model.assignment import GIVEN_FILES, HANDED_OUT, Assignment
from grader._model.values.objects import NO_CLASSES, Given
from grader._support.errors import GraderFault, where_raised

from .limits import limited

_PREFIX = "grader_assignment_"
_given: dict[Path, Given] = {}


class _FromSource(SourceFileLoader):
    """Uses no bytecode: Python keeps it for a changed file of the same size and time."""

    def path_stats(self, path: str) -> NoReturn:
        raise OSError


class _Finder:
    """Has an assignment's files, and whatever they import relatively, loaded from their source."""

    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith(_PREFIX) else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _FromSource(name, spec.loader.path)
        return spec


def module_of(assignment: Assignment, name: str) -> ModuleType:
    """Import a file of the folder, as part of a package so that it can import siblings."""
    package = _PREFIX + hashlib.sha256(bytes(assignment.folder)).hexdigest()[:12]
    if package not in sys.modules:
        if _Finder not in sys.meta_path:
            sys.meta_path.insert(0, _Finder)
        sys.modules[package] = ModuleType(package)
        sys.modules[package].__path__ = [str(assignment.folder)]
    # The model imports these as students do, and must get the same classes as the checks.
    for each in _handed_out(assignment):
        if not (module := sys.modules.get(f"{package}.{each}")):
            with beside_given_files(assignment):
                module = import_module(f"{package}.{each}")
        sys.modules[each] = module
    return import_module(f"{package}.{name}")


def _handed_out(assignment: Assignment) -> list[str]:
    return [] if assignment.format else _handed_out_in(assignment.folder)


@cache
def _handed_out_in(folder: Path) -> list[str]:
    return [name for name in HANDED_OUT if (folder / f"{name}.py").is_file()]


def handed_out(assignment: Assignment) -> dict[str, str]:
    paths = {name: assignment.folder / f"{name}.py" for name in _handed_out(assignment)}
    return {name: decode_source(path.read_bytes()) for name, path in paths.items()}


def given_of(assignment: Assignment) -> Given:
    if "given" not in _handed_out(assignment):
        return NO_CLASSES
    if assignment.folder not in _given:
        try:
            with limited(assignment, "importing given.py"):
                _given[assignment.folder] = Given(module_of(assignment, "given"))
        except GraderFault:
            raise
        except Exception as error:
            raise GraderFault(where_raised(error, assignment.folder)) from error
    return _given[assignment.folder]


def beside_given_files(assignment: Assignment) -> AbstractContextManager[object]:
    """Let the model open the data files by the names that students use."""
    folder = given_files_folder(assignment.folder)
    return chdir(folder) if folder else nullcontext()


@cache
def given_files_folder(folder: Path) -> Path | None:
    return folder / GIVEN_FILES if (folder / GIVEN_FILES).is_dir() else None
