"""An assignment's known mistakes, slow solutions and alternatives, each an ordinary program."""

import ast
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace as with_fields
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from msgspec.structs import replace

from grader._assignments.limits import STEP_SECONDS, limited
from grader._authoring.cache.staleness import library_files
from grader._grading.cases import CaseRunner
from grader._grading.judge import judge_for
from grader._intake.python.outline import imported_words
from grader._model.assignment import Assignment
from grader._model.submission import Submission
from grader._model.suite import StoredTask, Suite
from grader._plugins.languages import languages
from grader._runtime.protocol import runtime_for
from grader._support.errors import InputError

from .syntax import read_source

Folder = Literal["mistakes", "slow", "alternatives"]
MAIN = "submission.py"


class Entry(NamedTuple):
    path: Path
    hint: str
    functions: tuple[str, ...]  # The graded ones that it defines.
    source: str

    @property
    def name(self) -> str:
        is_filed = self.path.parent.name in get_args(Folder)
        return f"{self.path.parent.name}/{self.path.name}" if is_filed else self.path.name


def function_names(suite: Suite) -> list[str]:
    """Name all that the catalogue may define, even functions that the settings leave out."""
    if not suite.assignment.settings.functions:
        return [function.name for function in suite.stored.functions]
    from .validation import declared_functions  # Slow: it imports Hypothesis, and the checks.

    with limited(suite.assignment, "importing checks.py", STEP_SECONDS):
        return list(declared_functions(suite.assignment))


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
    defined = {node.name for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    targets = (
        target for node in tree.body if isinstance(node, ast.Assign) for target in node.targets
    )
    defined |= {
        name.id for target in targets for name in ast.walk(target) if isinstance(name, ast.Name)
    }
    hint = " ".join((ast.get_docstring(tree) or "").split())
    return Entry(path, hint, tuple(name for name in functions if name in defined), source)


def submission_of(assignment: Assignment, entry: Entry) -> Submission:
    """Hand in an entry, with the model, the helpers and the library as its sibling files."""
    beside = [*assignment.folder.glob("[!_]*.py"), *entry.path.parent.glob("_[!_]*.py")]
    others = {path.stem: path for path in beside if path.name != MAIN}
    files, waiting = {MAIN: entry.source.encode()}, [entry.source]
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
    return Submission(entry.name, files, main=MAIN)


def _in_library(parts: Collection[str], besides: Collection[str]) -> dict[str, bytes]:
    files = (pair for pair in library_files().items() if pair[0] not in besides)
    return {name: text for name, text in files if name.split("/")[1].removesuffix(".py") in parts}


def in_any_language(assignment: Assignment) -> Assignment:
    """A choice of languages is for students. Their factors for time hold for authors too."""
    chosen = assignment.settings.languages
    factors = dict.fromkeys(languages(), 1.0) | chosen if isinstance(chosen, dict) else ()
    return with_fields(assignment, settings=replace(assignment.settings, languages=factors))


@contextmanager
def runner_of(
    assignment: Assignment, submission: Submission, function: StoredTask
) -> Iterator[CaseRunner]:
    """Run an author's solution without the course's bans, which are for students."""
    assignment = with_fields(assignment, settings=replace(assignment.settings, forbidden=()))
    assignment = in_any_language(assignment)
    with closing(runtime_for(assignment, [function], submission)) as runtime:
        yield CaseRunner(runtime, judge_for(assignment, function))
