"""Fresh workers for one program, loaded without the top-level statements that do not work."""

import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress

from .._errors import GraderFault
from .._result import Frame
from .._settings import Limits
from .._submission import Program, Ungradable
from . import barriers, versions
from .inside.console import QUIET_AFTER_BYTES
from .messages import Doubtful, Loaded, Place, Raised, Skipped, Stopped
from .sandbox import Sandbox
from .worker import Plan, Statement, Unreadable, Worker

_MAX_LOADS = 25
_PATIENT_TIMEOUTS = 2  # Further demo lines get a tenth of the time.
_MAX_NOTES = 12


class Runner:
    def __init__(
        self,
        sandbox: Sandbox,
        limits: Limits,
        program: Program,
        arities: Mapping[str, int],
        forbidden: Sequence[str] = (),
        python: tuple[int, int] | None = None,
    ) -> None:
        """Load the program once, to learn what it defines. Raises Ungradable."""
        self.sandbox, self.limits, self.program = sandbox, limits, program
        self._reasons: dict[Statement, str] = {}
        self._loads_left, self._timeouts = _MAX_LOADS, 0
        self._arities, self._forbidden = arities, forbidden
        self._python = python if python and python < sys.version_info[:2] else None
        self._guard_notes: list[str] = []
        self._exits: list[Statement] = []
        worker, self.loaded = self._load(arities, survey=bool(forbidden))
        self.survey, self._surveyed = worker.survey, bool(forbidden)
        self._unused: Worker | None = worker

    def fresh(self) -> Worker:
        """Return a worker in which no function has been called."""
        worker, self._unused = self._unused, None
        return worker or self._load({})[0]

    def without_demos(self) -> Worker | None:
        """Return a worker in which the file has not called its own functions, if it does so."""
        if not self.loaded.demos:
            return None
        skip = [*self._reasons, *((file, index) for file, index, _ in self.loaded.demos)]
        worker = Worker(self.sandbox, self.limits)
        try:
            worker.load(self.program, self._plan()._replace(skip=skip), self.limits.load_seconds, 1)
        except (Stopped, Unreadable):
            worker.close()
            return None
        return worker

    def close(self) -> None:
        if self._unused:
            self._unused.close()

    def frame(self, place: Place) -> Frame | None:
        file, line, function = place
        lines = self.program.sources.get(file, "").split("\n")
        if file not in self.program.sources or not 0 < line <= len(lines):
            return None
        return Frame(file, line, function, lines[line - 1].strip()[:200])

    def notes(self) -> list[str]:
        notes = [self._note(skipped) for skipped in self.loaded.skipped]
        notes = list(dict.fromkeys(notes))
        if len(notes) > _MAX_NOTES:
            notes[_MAX_NOTES:] = [f"{len(notes) - _MAX_NOTES} more top-level lines were skipped"]
        if self.loaded.printed:
            amount = "a great deal" if self.loaded.printed >= QUIET_AFTER_BYTES else "something"
            notes.append(
                f"the file prints {amount} when it is imported, which was ignored; demo code "
                'belongs under `if __name__ == "__main__":`'
            )
        return notes + self._guard_notes + self._version_notes()

    def _version_notes(self) -> list[str]:
        if not self._python:
            return []
        older = "Python {}.{}".format(*self._python)
        return [
            f"{self.where(file, line)} needs a newer Python than your instructor's {older}, where "
            "this file would earn nothing; rewrite that line before you hand in"
            for file, line in self.loaded.too_new
        ] or [f"your instructor grades with {older}, so use nothing that was added since"]

    def origin_of(self, name: str) -> str:
        """Say which skipped statement would have defined `name`, if any."""
        if name in self.program.not_run:
            return f"{name} is written in {self.program.not_run[name]}"
        for wanted in (name, "*"):
            for skipped in self.loaded.skipped:
                if wanted in skipped.names:
                    verb = "is" if wanted == name else "may be"
                    return f"{name} {verb} set by a line that did not run: {self._note(skipped)}"
        return ""

    def relied_on(self, function: str) -> str:
        """Say which skipped statement would have changed data that `function` reads, if any."""
        has_guard = any("__main__" in text for text in self.program.sources.values())
        if not self._surveyed and (self._reasons or has_guard):
            self._surveyed = True
            with suppress(Ungradable), self._load(self._arities, survey=True)[0] as worker:
                self.survey = worker.survey
        notes = {(each.file, each.line): self._note(each) for each in self.loaded.skipped}
        for file, line in self.survey.relies_on.get(function, ()):
            if (file, line) not in notes:
                notes[file, line] = f"{self.where(file, line)} {_GUARDED}"
                self._guard_notes.append(notes[file, line])
            return notes[file, line]
        return ""

    def where(self, file: str, line: int) -> str:
        """Name a line as the student sees it."""
        cells = self.program.cells.get(file, {})
        start = max((start for start in cells if start <= line), default=0)
        place = f"cell {cells[start]}, line {line - start + 1}" if start else f"line {line}"
        return place if file == self.program.modules[self.program.main] else f"{place} of {file}"

    def _note(self, skipped: Skipped) -> str:
        reason = self._reasons.get((skipped.file, skipped.index), "was skipped")
        return f"{self.where(skipped.file, skipped.line)} {reason}"

    def _plan(self) -> Plan:
        return Plan([*self._arities], [*self._reasons], self._exits, self._forbidden)

    def _load(self, arities: Mapping[str, int], *, survey: bool = False) -> tuple[Worker, Loaded]:
        """Load until nothing new fails, as a statement that fails may leave half its effects."""
        while self._loads_left:
            worker = Worker(self.sandbox, self.limits)
            try:
                python = self._python if arities else None
                plan = self._plan()._replace(functions=arities, survey=survey, python=python)
                if loaded := self._try_loading(worker, plan):
                    return worker, loaded
            except BaseException:
                worker.close()
                raise
            worker.close()
            self._loads_left -= 1
        raise Ungradable(
            "error",
            f"the file could not be imported, even with {len(self._reasons)} of its top-level "
            'statements skipped; put demo code under `if __name__ == "__main__":`',
        )

    def _try_loading(self, worker: Worker, plan: Plan) -> Loaded | None:
        patience = 1 if self._timeouts < _PATIENT_TIMEOUTS else 0.1
        seconds, loaded = self.limits.load_seconds, None
        try:
            loaded = worker.load(self.program, plan, seconds, patience)
        except Unreadable as unreadable:
            raise self._syntax_error(unreadable.raised) from None
        except Stopped as stopped:
            if worker.statement is None and isinstance(stopped, Doubtful):
                raise GraderFault(f"before any student code ran, a worker {stopped}") from None
            if worker.statement is None or worker.statement in self._reasons:
                raise Ungradable(stopped.status, f"on being imported, the file {stopped}") from None
            self._timeouts += stopped.status == "timeout"
            self._reasons[worker.statement] = _STOPPED[stopped.status] + _ON_IMPORT
            self._exits += [worker.statement] * (stopped.status == "error")
        self._exits += [
            key for key, raised in worker.failed.items() if "SystemExit" in raised.types
        ]
        self._reasons |= {key: _reason(raised, key[0]) for key, raised in worker.failed.items()}
        return None if worker.failed else loaded

    def _syntax_error(self, raised: Raised) -> Ungradable:
        location = self.frame(raised.frames[-1]) if raised.frames else None
        where = self.program.modules[self.program.main]
        where += f", line {raised.frames[-1][1]}" if raised.frames else ""
        advice = versions.advice_on_syntax(raised.message, location.code if location else "")
        return Ungradable("error", f"{where}: {raised}{advice}", location)


_STOPPED = {
    "timeout": "runs too long",
    "memory": "uses too much memory",
    "error": "ends the program",
}
_GUARDED = 'starts code under `if __name__ == "__main__":`, which the grader does not run'
_ON_IMPORT = " when the file is imported, and was skipped"


def _reason(raised: Raised, file: str) -> str:
    """Finish "line 7 ...", for a statement of `file`."""
    if raised.barrier:
        return f"{barriers.explain(raised)}, so it was skipped"
    if "AfterTheEnd" in raised.types:
        return f"sets {raised.message} again after the program has ended, so it was skipped"
    if raised.asked_for_input or raised.name == "raw_input":
        return "asks for input" + _ON_IMPORT
    if "SystemExit" in raised.types:
        return "ends the program" + _ON_IMPORT
    if "ReplacedFunction" in raised.types:
        return f"replaces the function {raised.message} with another value, so it was skipped"
    if "SyntaxError" in raised.types and raised.frames:
        broken, line, _ = raised.frames[-1]
        if broken != file:
            return f"needs {broken}, whose line {line} does not parse ({raised}), so it was skipped"
        if len(raised.frames) == 1:  # Nothing ran: this is a notebook's cell.
            return f"does not parse ({raised}), so that code was skipped"
    detail = f" ({raised.message})" if raised.message else ""
    return f"raises {raised.types[0]}{detail}{_ON_IMPORT}"
