"""An autograder for algorithm assignments.

The public API is the names below, `grader.figures`, `grader.strategies` and `grader.translation`.
"""

from importlib import import_module

TYPE_CHECKING = False  # Importing `typing` for this would slow every start.
if TYPE_CHECKING:
    from ._authoring.declarations import Check as Check
    from ._authoring.declarations import Class as Class
    from ._authoring.declarations import Efficiency as Efficiency
    from ._authoring.declarations import Function as Function
    from ._authoring.declarations import Program as Program
    from ._authoring.declarations import Quality as Quality
    from ._authoring.declarations import Randomised as Randomised
    from ._authoring.declarations import Run as Run
    from ._classroom.tables.reading import read_table as read_table
    from ._classroom.tables.table import Table as Table
    from ._intake.reading import read_submission as read_submission
    from ._intake.reading import submission_from as submission_from
    from ._intake.sources import highlighted as highlighted
    from ._model.case import Case as Case
    from ._model.case import Wrong as Wrong
    from ._model.case import expect_odds as expect_odds
    from ._model.result import Adjustment as Adjustment
    from ._model.result import CheckResult as CheckResult
    from ._model.result import Counterexample as Counterexample
    from ._model.result import Diagnosis as Diagnosis
    from ._model.result import Figure as Figure
    from ._model.result import Frame as Frame
    from ._model.result import Growth as Growth
    from ._model.result import Pointer as Pointer
    from ._model.result import Result as Result
    from ._model.result import student_view as student_view
    from ._model.submission import Submission as Submission
    from ._model.suite import Suite as Suite
    from ._model.values.objects import Oracle as Oracle
    from ._model.values.objects import Ref as Ref
    from ._pipeline.grade import grade as grade
    from ._pipeline.suites import load_suite as load_suite
    from ._plugins.contracts import ClassRun as ClassRun
    from ._plugins.contracts import Executor as Executor
    from ._plugins.contracts import Gradebook as Gradebook
    from ._plugins.contracts import Handin as Handin
    from ._plugins.contracts import KitTarget as KitTarget
    from ._plugins.contracts import Person as Person
    from ._plugins.contracts import Reporter as Reporter
    from ._plugins.contracts import Source as Source
    from ._plugins.hooks import hookimpl as hookimpl
    from ._plugins.languages import Extra as Extra
    from ._plugins.languages import Language as Language
    from ._plugins.languages import Recipe as Recipe
    from ._support.errors import GraderFault as GraderFault
    from ._support.errors import InputError as InputError
    from ._support.files import write_atomically as write_atomically
    from ._support.tokens import Syntax as Syntax

_NAMES = {
    "_pipeline.suites": "load_suite",
    "_authoring.declarations": "Check Class Efficiency Function Program Quality Randomised Run",
    "_classroom.tables.reading": "read_table",
    "_classroom.tables.table": "Table",
    "_intake.reading": "read_submission submission_from",
    "_intake.sources": "highlighted",
    "_model.case": "Case Wrong expect_odds",
    "_model.result": (
        "Adjustment CheckResult Counterexample Diagnosis Figure Frame Result student_view"
        " Growth Pointer"
    ),
    "_model.values.objects": "Oracle Ref",
    "_model.submission": "Submission",
    "_model.suite": "Suite",
    "_pipeline.grade": "grade",
    "_plugins.contracts": "ClassRun Executor Gradebook Handin KitTarget Person Reporter Source",
    "_plugins.hooks": "hookimpl",
    "_plugins.languages": "Extra Language Recipe",
    "_support.errors": "GraderFault InputError",
    "_support.files": "write_atomically",
    "_support.tokens": "Syntax",
}
_HOMES = {name: home for home, names in _NAMES.items() for name in names.split()}

if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        """Import on first use, so that `grader --help` and the workers start quickly."""
        if name not in _HOMES:
            raise AttributeError(f"module 'grader' has no attribute {name!r}")
        return getattr(import_module(f".{_HOMES[name]}", __name__), name)
