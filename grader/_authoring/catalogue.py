"""An assignment's known mistakes, slow solutions and alternatives, each an ordinary program."""

import ast
from collections.abc import Collection
from importlib.util import decode_source
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from .._assignment import Assignment, library_files
from .._errors import InputError
from .._limited import STEP_SECONDS, limited
from .._submission import Program
from .._suite import Suite
from .._worker.runner import Runner
from .._worker.sandbox import shared_sandbox
from .syntax import imports_in, read_source

Shelf = Literal["mistakes", "slow", "alternatives"]
MAIN = "submission"


class Entry(NamedTuple):
    path: Path
    hint: str
    functions: tuple[str, ...]  # The graded ones that it defines.
    source: str

    @property
    def name(self) -> str:
        shelved = self.path.parent.name in get_args(Shelf)
        return f"{self.path.parent.name}/{self.path.name}" if shelved else self.path.name


def function_names(suite: Suite) -> list[str]:
    """Name all that the catalogue may define, even functions that the settings leave out."""
    if not suite.assignment.settings.functions:
        return [function.name for function in suite.stored.functions]
    from .declared import declared_functions  # Slow: it imports Hypothesis, and the checks.

    with limited(suite.assignment, "importing checks.py", STEP_SECONDS):
        return list(declared_functions(suite.assignment))


def entries(assignment: Assignment, shelf: Shelf, functions: Collection[str]) -> list[Entry]:
    found = []
    for path in sorted((assignment.folder / shelf).glob("[!_.]*.py")):
        entry = read_entry(assignment, path, functions)
        if not entry.functions:
            raise InputError(
                f"{path} defines none of {', '.join(functions)}; define one, or start the file's "
                "name with _ if it is a helper"
            )
        if shelf == "mistakes" and not entry.hint:
            raise InputError(f"{path} has no hint; start the file with it, as a docstring")
        found.append(entry)
    return found


def model_entry(assignment: Assignment, functions: Collection[str]) -> Entry:
    path = assignment.folder / "solution.py"
    if not path.is_file():
        raise InputError(
            f"{path} does not exist; move the models there, and import them in checks.py"
        )
    return read_entry(assignment, path, functions)


def read_entry(assignment: Assignment, path: Path, functions: Collection[str]) -> Entry:
    source = read_source(assignment, path)
    tree = ast.parse(source)
    defined = {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
    targets = (
        target for node in tree.body if isinstance(node, ast.Assign) for target in node.targets
    )
    defined |= {
        name.id for target in targets for name in ast.walk(target) if isinstance(name, ast.Name)
    }
    hint = " ".join((ast.get_docstring(tree) or "").split())
    return Entry(path, hint, tuple(name for name in functions if name in defined), source)


def program_of(assignment: Assignment, entry: Entry) -> Program:
    """Attach the model, the helpers and the library that an entry names, as its sibling files."""
    beside = [*assignment.folder.glob("[!_]*.py"), *entry.path.parent.glob("_[!_]*.py")]
    available = {path.stem: path for path in beside}
    sources = {f"{MAIN}.py": entry.source}
    pending = [entry.source]
    while pending:
        for name in sorted({name.partition(".")[0] for _, name in imports_in(pending.pop())}):
            if name in available and (file := f"{name}.py") not in sources:
                sources[file] = read_source(assignment, available[name])
                pending.append(sources[file])
            elif name == "reference_solutions" and f"{name}/__init__.py" not in sources:
                sources |= {file: decode_source(text) for file, text in library_files().items()}
    modules = {file[:-3].removesuffix("/__init__").replace("/", "."): file for file in sources}
    return Program(MAIN, modules, sources)


def runner_of(assignment: Assignment, entry: Entry) -> Runner:
    settings = assignment.settings
    sandbox = shared_sandbox(settings.allowed_packages)
    return Runner(sandbox, settings.limits, program_of(assignment, entry), {})
