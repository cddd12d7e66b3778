"""An assignment's known mistakes, slow solutions and alternatives, each an ordinary program."""

import ast
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace as with_fields
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from msgspec.structs import replace

from grader._authoring.cache.staleness import library_files
from grader._grading.cases import CaseRunner
from grader._grading.judge import judge_for
from grader._intake.python.outline import imported_words
from grader._model.assignment import SOLUTION, Assignment, files_in, modules_among
from grader._model.submission import Submission
from grader._model.suite import StoredTask, Suite
from grader._plugins.languages import languages
from grader._runtime.languages import languages_in
from grader._runtime.protocol import runtime_for
from grader._support.errors import InputError

from .syntax import read_source

Folder = Literal["mistakes", "slow", "alternatives"]
MAIN = "submission.py"
_MOVE_THE_MODELS = "move the models there, and import them in checks.py"


class Entry(NamedTuple):
    path: Path
    hint: str
    functions: tuple[str, ...]  # The graded ones that it defines.
    source: str
    language: str = ""  # Of a function or a class, if that is not Python.

    @property
    def name(self) -> str:
        is_filed = self.path.parent.name in get_args(Folder)
        return f"{self.path.parent.name}/{self.path.name}" if is_filed else self.path.name


def function_names(suite: Suite) -> list[str]:
    """Name all that the catalogue may define, even functions that the settings leave out."""
    if not suite.assignment.settings.functions:
        return [function.name for function in suite.stored.functions]
    from .validation import declared_in_time  # Slow: it imports Hypothesis, and the checks.

    declared = declared_in_time(suite.assignment)
    return list(dict.fromkeys([*declared, *(function.name for function in suite.stored.functions)]))


def model_entry(assignment: Assignment, functions: Collection[str]) -> Entry:
    path = assignment.folder / (SOLUTION if assignment.solution_modules() else f"{SOLUTION}.py")
    if not path.exists():
        advice = "put a right solution there" if assignment.kinds else _MOVE_THE_MODELS
        raise InputError(f"{path} does not exist; {advice}")
    return read_entry(assignment, path, functions)


def model_files(assignment: Assignment, functions: Collection[str]) -> list[Entry]:
    files = assignment.solution_modules().values()
    entries = [read_entry(assignment, assignment.folder / SOLUTION / f, functions) for f in files]
    return entries or [model_entry(assignment, functions)]


def read_entry(assignment: Assignment, path: Path, functions: Collection[str]) -> Entry:
    """It is a file, or a folder of modules. The first docstring is its hint."""
    files = [path / file for file in modules_among(files_in(path)).values()] or [path]
    sources = [read_source(assignment, file) for file in files]
    hint = next(filter(None, (ast.get_docstring(ast.parse(each)) for each in sources)), "")
    source = "\n".join(sources)
    defined = defined_names(source)
    return Entry(path, " ".join(hint.split()), tuple(n for n in functions if n in defined), source)


def defined_names(source: str) -> set[str]:
    body = ast.parse(source).body
    defined = {node.name for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    targets = (target for node in body if isinstance(node, ast.Assign) for target in node.targets)
    return defined | {n.id for each in targets for n in ast.walk(each) if isinstance(n, ast.Name)}


def _modules_in(assignment: Assignment, folder: Path) -> dict[str, str]:
    files = modules_among(files_in(folder)).values()
    return {file: read_source(assignment, folder / file) for file in files}


def _over_the_model(assignment: Assignment, entry: Entry) -> dict[str, str]:
    """A folder replaces whole modules. A file replaces what it defines, in whichever has that."""
    model = assignment.folder / SOLUTION
    files = _modules_in(assignment, model)
    if entry.path.is_dir():
        return files | _modules_in(assignment, entry.path)
    if entry.path.is_relative_to(model):  # A mutant.
        return files | {entry.path.relative_to(model).as_posix(): entry.source}
    defined = defined_names(entry.source)
    homes = [file for file, text in files.items() if defined_names(text) & defined]
    return files | {file: f"{files[file]}\n{entry.source}" for file in homes}


def submission_of(assignment: Assignment, entry: Entry) -> Submission:
    """Hand in an entry, with the model, the helpers and the library as its sibling files."""
    beside = [*assignment.folder.glob("[!_]*.py"), *entry.path.parent.glob("_[!_]*.py")]
    others = {path.stem: path for path in beside if path.name != MAIN}
    is_folder = bool(assignment.solution_modules())
    own = _over_the_model(assignment, entry) if is_folder else {MAIN: entry.source}
    files, waiting = {name: text.encode() for name, text in own.items()}, [*own.values()]
    while waiting:  # Take only what may be imported, as every worker is sent a copy.
        words = imported_words(waiting.pop())
        found = {
            others[name].name: read_source(assignment, others[name]).encode()
            for name in sorted(words & others.keys())
            if others[name].name not in files
        }
        if "reference_solutions" in words or "reference_solutions/__init__.py" in files:
            found |= _in_library({*words, "__init__"}, besides=files)
        files |= found
        waiting += map(bytes.decode, found.values())
    return Submission(entry.name, files, main=next(iter(own)))


def _in_library(parts: Collection[str], besides: Collection[str]) -> dict[str, bytes]:
    files = (pair for pair in library_files().items() if pair[0] not in besides)
    return {name: text for name, text in files if name.split("/")[1].removesuffix(".py") in parts}


def in_any_language(assignment: Assignment) -> Assignment:
    """A choice of languages is for students. Their factors for time hold for authors too."""
    if not assignment.settings.languages:
        return assignment
    factors = dict.fromkeys(languages(), 1.0) | assignment.settings.time_factors
    return with_fields(assignment, settings=replace(assignment.settings, languages=factors))


@contextmanager
def runner_of(
    assignment: Assignment, submission: Submission, function: StoredTask
) -> Iterator[CaseRunner]:
    """Run an author's solution without the course's bans, which are for students."""
    assignment = with_fields(assignment, settings=replace(assignment.settings, forbidden=()))
    assignment = in_any_language(assignment)
    language = languages_in(submission, assignment, [function])[0]
    with closing(runtime_for(assignment, [function], submission, None, language)) as runtime:
        yield CaseRunner(runtime, judge_for(assignment, function))
