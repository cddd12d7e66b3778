"""What tests do with an assignment's other files: its catalogue, its starter and its kit."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from grader import InputError, Submission, Suite
from grader.provisional.authoring import AuditLine, Authoring, Entry, Grade, as_statement
from grader.provisional.kinds import StoredTask

from ..stored import StoredTests
from ..visible import Inseparable, visible_part
from . import problems
from .audit import findings
from .building import built_tests
from .folder import files_asked_for, packages_for, read_tests, words_in
from .trials import directly, has_failed, tried


class TestsAuthoring(Authoring):
    has_mutants = True

    def built(self) -> tuple[list[StoredTask], list[str]]:
        tasks, warnings = built_tests(self.assignment, self._model())
        return [*tasks], warnings

    def audit(self, suite: Suite, grade: Grade, *, margins: bool) -> Iterator[AuditLine]:
        return findings(self, suite, grade, margins=margins)

    def entry(self, path: Path, names: Collection[str]) -> Entry | None:
        """Any test may catch it."""
        found = super().entry(path, names)
        return found and found._replace(functions=tuple(names))

    def submission(self, entry: Entry) -> Submission:
        """A file of the catalogue need only hold what it does differently from the model."""
        model = self.model(None, ())
        if model.path.is_file() and entry.path != model.path:
            entry = entry._replace(source=f"{model.source}\n{entry.source}")
        return replace(super().submission(entry), unread=self._wanted_files)

    @cached_property
    def _wanted_files(self) -> tuple[str, ...]:
        """A test may ask for a report, which the author's own solutions need not have."""
        return tuple(files_asked_for(read_tests(self.assignment)))

    def _model(self) -> Submission:
        return self.submission(self.model(None, ()))

    def missed(self, function: StoredTests, mutant: Entry) -> str:
        keys = [test.key for test in function.tests.values()]
        start = directly(self.assignment, function, self.submission(mutant))
        trial = tried(self.assignment, start, keys)
        for ended in (each for each in trial.all if each.report.cause == "failed"):
            place = problems.place_of(self.assignment, function, ended)
            advice = problems.advice_on(function, ended)
            return f"{place} catches it only when both are in one process: {advice}"
        return ""

    def stubs(self, function: StoredTests) -> Iterable[tuple[str, str]]:
        return function.stubs

    def usual_statement(self, suite: Suite) -> str:
        return as_statement(suite, self.starters(suite))

    def packages(self, function: StoredTests) -> Iterable[str]:
        return function.packages

    def plugins(self, kind: str) -> list[str]:
        return [*super().plugins(kind), *super().plugins("function")]

    def for_kit(self, function: StoredTests, *, is_public: bool) -> StoredTask:
        """Even a file with no hidden test may share its helpers with one."""
        if not (is_public and (function.is_beside_hidden or self.assignment.settings.hidden)):
            return function
        try:
            function = replace(function, files=visible_part(function, function.checks))
        except Inseparable as error:
            raise InputError(f"{self.assignment.folder}/{error}") from None
        tests = {check.public[0].args: function.test_of(check) for check in function.checks}
        opened = self._opened(function, [test.key for test in tests.values()])
        files = {file: content for file, content in function.files.items() if file in opened}
        words = words_in(files)
        called = {name for test in tests.values() for name in test.calls}
        return replace(
            function,
            files=files,
            tests=tests,
            exports={
                m: tuple(n for n in names if n in words) for m, names in function.exports.items()
            },
            methods=tuple(name for name in function.methods if name in words),
            properties={name: each for name, each in function.properties.items() if name in called},
            packages=packages_for(self.assignment, files, function.modules),
        )

    def _opened(self, function: StoredTests, keys: list[str]) -> Collection[str]:
        """Run what is left of the file, to see that it still works, and which data it reads."""
        trial = tried(self.assignment, directly(self.assignment, function, self._model()), keys)
        for ended in filter(has_failed, trial.all):
            raise InputError(
                f"{self.assignment.folder / function.file} does not work once the hidden tests, "
                f"and all that no visible test names, are left out "
                f"({problems.what_happened(ended)}); write each visible test with a def of its "
                "own, and name its helpers in full"
            )
        return trial.all[-1].report.findings.opened
