"""An autograder for algorithm assignments.

The public API is the names below, `grader.figures` and `grader.strategies`.
"""

from importlib import import_module

TYPE_CHECKING = False  # Importing `typing` for this would slow every start.
if TYPE_CHECKING:
    from ._authoring.declarations import Check as Check
    from ._authoring.declarations import Efficiency as Efficiency
    from ._authoring.declarations import Function as Function
    from ._case import Case as Case
    from ._case import Wrong as Wrong
    from ._classroom.contracts import Executor as Executor
    from ._classroom.contracts import Gradebook as Gradebook
    from ._classroom.contracts import Handin as Handin
    from ._classroom.contracts import Person as Person
    from ._classroom.contracts import Source as Source
    from ._classroom.table_files import read_table as read_table
    from ._classroom.tables import Table as Table
    from ._errors import GraderFault as GraderFault
    from ._errors import InputError as InputError
    from ._files import write_atomically as write_atomically
    from ._grading.run import grade as grade
    from ._hooks import ClassRun as ClassRun
    from ._hooks import KitTarget as KitTarget
    from ._hooks import Reporter as Reporter
    from ._hooks import hookimpl as hookimpl
    from ._intake.reading import read_submission as read_submission
    from ._intake.reading import submission_from as submission_from
    from ._loading import load_suite as load_suite
    from ._result import Adjustment as Adjustment
    from ._result import CheckResult as CheckResult
    from ._result import Counterexample as Counterexample
    from ._result import Diagnosis as Diagnosis
    from ._result import Figure as Figure
    from ._result import Frame as Frame
    from ._result import Result as Result
    from ._result import student_view as student_view
    from ._submission import Submission as Submission
    from ._suite import Suite as Suite

_HOMES = {
    "Adjustment": "_result",
    "Case": "_case",
    "Check": "_authoring.declarations",
    "CheckResult": "_result",
    "ClassRun": "_hooks",
    "Counterexample": "_result",
    "Diagnosis": "_result",
    "Efficiency": "_authoring.declarations",
    "Executor": "_classroom.contracts",
    "Figure": "_result",
    "Frame": "_result",
    "Function": "_authoring.declarations",
    "Gradebook": "_classroom.contracts",
    "GraderFault": "_errors",
    "Handin": "_classroom.contracts",
    "InputError": "_errors",
    "KitTarget": "_hooks",
    "Person": "_classroom.contracts",
    "Reporter": "_hooks",
    "Result": "_result",
    "Source": "_classroom.contracts",
    "Submission": "_submission",
    "Suite": "_suite",
    "Table": "_classroom.tables",
    "Wrong": "_case",
    "grade": "_grading.run",
    "hookimpl": "_hooks",
    "load_suite": "_loading",
    "read_submission": "_intake.reading",
    "read_table": "_classroom.table_files",
    "student_view": "_result",
    "submission_from": "_intake.reading",
    "write_atomically": "_files",
}

if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        """Import on first use, so that `grader --help` and the workers start quickly."""
        if name not in _HOMES:
            raise AttributeError(f"module 'grader' has no attribute {name!r}")
        return getattr(import_module(f".{_HOMES[name]}", __name__), name)
