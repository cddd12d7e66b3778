"""A submission as tests see it: in a worker, behind stand-ins."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from msgspec.structs import replace

from grader import GraderFault, Submission
from grader.provisional.kinds import (
    Assignment,
    Lookup,
    Observation,
    Purpose,
    Runtime,
    StoredCase,
    StoredClass,
)
from grader.provisional.python import PythonRuntime, code_of

from .observations import observation_of
from .process import SERVICE, Ended, Options, Process
from .stored import StoredTests, Test
from .visible import Inseparable, visible_part


class TestsRuntime(Runtime):
    def __init__(self, python: PythonRuntime, assignment: Assignment, handed_in: Sequence[str]):
        self.python, self._assignment, self._handed_in = python, assignment, handed_in
        self.sources, self.flags, self.pace = python.sources, python.flags, python.pace
        self.counts, self._is_imported = python.counts, False
        # A file that cannot be collected, as when that never ends, is tried only once.
        self.uncollected: dict[tuple[str, bool], Ended] = {}
        self.first_seen: dict[tuple[str, str], Observation] = {}  # By file, and by case.

    @classmethod
    def load(
        cls,
        submission: Submission,
        assignment: Assignment,
        functions: Sequence[StoredTests],
        python: tuple[int, int] | None,
    ) -> "TestsRuntime":
        main = functions[0].module
        names = sorted({name for each in functions for name in each.exports.get(main, ())})
        code = code_of(submission, assignment, functions[0], names)
        also = {module for each in functions for module in each.imports} - {main}
        names += [name for each in functions for m in also for name in each.exports.get(m, ())]
        # A class has no signature to keep to, and so stands for any name.
        graded = [StoredClass(name) for name in dict.fromkeys(names)]
        loaded = PythonRuntime(
            replace(code, also=tuple(sorted(also))), assignment, graded, python, SERVICE
        )
        paths = [PurePosixPath(file).parts for file in (*submission.files, *submission.unread)]
        ends = {"/".join(parts[start:]) for parts in paths for start in range(len(parts))}
        return cls(loaded, assignment, sorted({*ends, *(f"{m}.py" for m in code.modules)}))

    def look_up(self, function: StoredTests) -> Lookup:
        self._is_imported |= bool(function.imports)
        self.python.what_is_forbidden("")  # Raises Ungradable, if it does not load.
        names = (name for names in function.exports.values() for name in names)
        return Lookup(
            flags=tuple(f for name in names for f in self.python.what_is_forbidden(name).flags)
        )

    def start(self, options: Options = Options()) -> "TestsSession":  # noqa: B008 - it is immutable
        return TestsSession(self, options)

    def process(self, function: StoredTests, options: Options, *, is_hidden: bool) -> Process:
        files = function.files if is_hidden else _without_hidden(function)
        return Process(self._assignment, function, self.python, files, self._handed_in, options)

    def notes(self) -> Sequence[str]:
        """A file that is only run as a program may do what it likes on being imported."""
        return self.python.notes() if self._is_imported else self.python.code.notes

    def origin_of(self, name: str) -> str:
        return self.python.origin_of(name)

    def clock(self) -> float:
        return self.python.clock()

    def confinement(self) -> tuple[str, ...]:
        return self.python.confinement()

    def close(self) -> None:
        self.python.close()


def _without_hidden(function: StoredTests) -> Mapping[str, bytes]:
    """Code that sees a hidden test's input as its file is imported could print it later."""
    if not (function.makes_objects_on_import and any(check.hidden for check in function.checks)):
        return function.files
    try:
        return visible_part(function, [check for check in function.checks if not check.hidden])
    except Inseparable as error:
        raise GraderFault(str(error)) from None


class TestsSession:
    """Its processes start when a test needs them, and again after one has ended them."""

    def __init__(self, runtime: TestsRuntime, options: Options) -> None:
        self._runtime, self._options = runtime, options
        self._process: Process | None = None
        self._expected: Test | None = None  # The test whose fixtures pytest has kept.
        self._is_hidden = False
        self.alive, self.cpu_seconds = True, 0.0

    def run(
        self, function: StoredTests, cases: Sequence[StoredCase], seconds: float, purpose: Purpose
    ) -> Iterator[Observation]:
        """`seconds` is for each test."""
        for position, case in enumerate(cases):
            ended = self.ended(function, case, cases[position + 1 :], seconds)
            self.cpu_seconds = ended.cpu_seconds
            seen = observation_of(self._runtime.python, position, ended)
            self._runtime.first_seen.setdefault((function.name, case.args), seen)
            yield seen
            if seen.stopped:
                return

    def ended(
        self, function: StoredTests, case: StoredCase, later: Sequence[StoredCase], seconds: float
    ) -> Ended:
        check, test = function.check_of(case), function.tests[case.args]
        if self._process and (test, check.hidden) != (self._expected, self._is_hidden):
            self._process.close()
        if failed := self._runtime.uncollected.get((function.name, check.hidden)):
            return failed
        if not (self._process and self._process.alive):
            self._is_hidden = check.hidden
            self._process = self._runtime.process(function, self._options, is_hidden=check.hidden)
            if (collected := self._process.collect(seconds)).stop or collected.report.cause:
                self._runtime.uncollected[function.name, check.hidden] = collected
                return collected
        rest = function.checks[function.checks.index(check) + 1 :]
        later = later or [each.public[0] for each in rest if each.hidden == check.hidden]
        self._expected = function.tests[later[0].args] if later else None
        return self._process.run(test, self._expected, seconds)

    def close(self) -> None:
        self.alive = False
        if self._process:
            self._process.close()
