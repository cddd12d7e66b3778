"""Importing an assignment's modules into our own process, and reading those that it hands out."""

import builtins
import hashlib
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, chdir, nullcontext
from functools import cache, partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from grader._model.assignment import GIVEN_FILES, HANDED_OUT, SOLUTION, Assignment
from grader._model.values.objects import NO_CLASSES, Given
from grader._support.errors import GraderFault, where_raised
from grader._support.text import text_of

from .limits import limited

_PREFIX = "grader_assignment_"
_given: dict[Path, Given] = {}
_builtins: dict[str, dict[str, Any]] = {}  # By package. Each has an `__import__` of its own.


class _FromSource(SourceFileLoader):
    """Uses no bytecode: Python keeps it for a changed file of the same size and time."""

    def path_stats(self, path: str) -> NoReturn:
        raise OSError

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = _builtins[self.name.partition(".")[0]]
        super().exec_module(module)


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
    package = _package_of(assignment.folder)
    if package not in sys.modules:
        if _Finder not in sys.meta_path:
            sys.meta_path.insert(0, _Finder)
        sys.modules[package] = ModuleType(package)
        sys.modules[package].__path__ = [str(assignment.folder)]
        own_import = partial(_import, _homes(assignment, package))
        _builtins[package] = vars(builtins) | {"__import__": own_import}
    if f"{package}.{name}" in sys.modules:
        return import_module(f"{package}.{name}")
    with beside_given_files(assignment):
        return import_module(f"{package}.{name}")


@cache
def _package_of(folder: Path) -> str:
    return _PREFIX + hashlib.sha256(bytes(folder)).hexdigest()[:12]


def _homes(assignment: Assignment, package: str) -> dict[str, str]:
    """Map each name that students import to the package that holds it here."""
    folders = {GIVEN_FILES: assignment.given_modules(), SOLUTION: assignment.solution_modules()}
    homes = {m.partition(".")[0]: f"{package}.{name}" for name in folders for m in folders[name]}
    return homes | dict.fromkeys(_handed_out(assignment), package)


def _import(
    homes: dict[str, str],
    name: str,
    globals: Any = None,
    locals: Any = None,
    fromlist: Sequence[str] = (),
    level: int = 0,
) -> ModuleType:
    """The model imports as students do, yet two assignments may each have a `util`."""
    top = name.partition(".")[0]
    if level or top not in homes:
        return __import__(name, globals, locals, fromlist, level)
    module = __import__(f"{homes[top]}.{name}", fromlist=fromlist)
    return module if fromlist else sys.modules[f"{homes[top]}.{top}"]


def students_module(assignment: Assignment, model: object) -> str:
    """Where the model is a folder, name the module in which students write this part of it."""
    name = str(getattr(model, "__module__", "")).partition(f".{SOLUTION}.")[2]
    return name if name in assignment.solution_modules() else ""


def _handed_out(assignment: Assignment) -> list[str]:
    return [] if assignment.format else _handed_out_in(assignment.folder)


@cache
def _handed_out_in(folder: Path) -> list[str]:
    return [name for name in HANDED_OUT if (folder / f"{name}.py").is_file()]


def handed_out(assignment: Assignment) -> dict[str, str]:
    paths = {name: assignment.folder / f"{name}.py" for name in _handed_out(assignment)}
    return {name: decode_source(path.read_bytes()) for name, path in paths.items()}


def given_sources(assignment: Assignment) -> dict[str, tuple[str, str]]:
    """Read the modules among the given files. Each has its file's name, and its text."""
    folder = assignment.folder / GIVEN_FILES
    return {
        name: (file, text_of((folder / file).read_bytes()) or "")
        for name, file in assignment.given_modules().items()
    }


def given_of(assignment: Assignment) -> Given:
    if assignment.folder not in _given:
        module = _imported(assignment, "given") if "given" in _handed_out(assignment) else None
        sources = {name: text for name, (_, text) in given_sources(assignment).items()}
        given = Given(module, sources, lambda name: _imported(assignment, f"{GIVEN_FILES}.{name}"))
        _given[assignment.folder] = given or NO_CLASSES
    return _given[assignment.folder]


def _imported(assignment: Assignment, name: str) -> ModuleType:
    try:
        with limited(assignment, f"importing {name.replace('.', '/')}.py"):
            return module_of(assignment, name)
    except GraderFault:
        raise
    except Exception as error:
        raise GraderFault(where_raised(error, assignment.folder)) from error


def beside_given_files(assignment: Assignment) -> AbstractContextManager[object]:
    """Let the model open the data files by the names that students use."""
    folder = given_files_folder(assignment.folder)
    return chdir(folder) if folder else nullcontext()


@cache
def given_files_folder(folder: Path) -> Path | None:
    return folder / GIVEN_FILES if (folder / GIVEN_FILES).is_dir() else None
