"""Fresh workers for one program, loaded without the top-level statements that do not work."""

from collections.abc import Mapping

from .._result import Frame
from .._settings import Limits
from .._submission import Program, Ungradable
from .inside.console import QUIET_AFTER_BYTES
from .messages import Loaded, Place, Raised, Skipped, Stopped
from .sandbox import Sandbox
from .worker import Statement, Unreadable, Worker

_MAX_LOADS = 25
_PATIENT_TIMEOUTS = 2  # Further demo lines get a tenth of the time.
_MAX_NOTES = 12


class Runner:
    def __init__(
        self, sandbox: Sandbox, limits: Limits, program: Program, arities: Mapping[str, int]
    ) -> None:
        """Load the program once, to learn what it defines. Raises Ungradable."""
        self.sandbox, self.limits, self.program, self._arities = sandbox, limits, program, arities
        self._reasons: dict[Statement, str] = {}
        self._loads_left, self._timeouts = _MAX_LOADS, 0
        worker, self.loaded = self._load(arities)
        self._unused: Worker | None = worker

    def fresh(self) -> Worker:
        """Return a worker in which no function has been called."""
        worker, self._unused = self._unused, None
        return worker or self._load({})[0]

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
        return notes

    def origin_of(self, name: str) -> str:
        """Say which skipped statement would have defined `name`, if any."""
        for wanted in (name, "*"):
            for skipped in self.loaded.skipped:
                if wanted in skipped.names:
                    verb = "is" if wanted == name else "may be"
                    return f"{name} {verb} set by a line that did not run: {self._note(skipped)}"
        return ""

    def _note(self, skipped: Skipped) -> str:
        main = self.program.modules[self.program.main]
        where = f"line {skipped.line}" + (f" of {skipped.file}" if skipped.file != main else "")
        reason = self._reasons.get((skipped.file, skipped.index), "fails")
        return f"{where} {reason} when the file is imported, and was skipped"

    def _load(self, arities: Mapping[str, int]) -> tuple[Worker, Loaded]:
        """Load until nothing new fails, as a statement that fails may leave half its effects."""
        while self._loads_left:
            worker = Worker(self.sandbox, self.limits)
            try:
                if loaded := self._try_loading(worker, arities):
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

    def _try_loading(self, worker: Worker, arities: Mapping[str, int]) -> Loaded | None:
        patience = 1 if self._timeouts < _PATIENT_TIMEOUTS else 0.1
        seconds, loaded = self.limits.load_seconds, None
        try:
            loaded = worker.load(self.program, arities, list(self._reasons), seconds, patience)
        except Unreadable as unreadable:
            raise self._syntax_error(unreadable.raised) from None
        except Stopped as stopped:
            if worker.statement is None or worker.statement in self._reasons:
                raise Ungradable(stopped.status, f"on being imported, the file {stopped}") from None
            self._timeouts += stopped.status == "timeout"
            self._reasons[worker.statement] = _STOPPED[stopped.status]
        self._reasons |= {key: _reason(raised) for key, raised in worker.failed.items()}
        return None if worker.failed else loaded

    def _syntax_error(self, raised: Raised) -> Ungradable:
        location = self.frame(raised.frames[-1]) if raised.frames else None
        where = self.program.modules[self.program.main]
        where += f", line {raised.frames[-1][1]}" if raised.frames else ""
        python_2 = "Missing parentheses in call" in raised.message
        advice = " (this looks like Python 2; the grader runs Python 3)" * python_2
        return Ungradable("error", f"{where}: {raised}{advice}", location)


_STOPPED = {
    "timeout": "runs too long",
    "memory": "uses too much memory",
    "error": "ends the program",
}


def _reason(raised: Raised) -> str:
    if raised.asked_for_input:
        return "asks for input"
    if "SystemExit" in raised.types:
        return "ends the program"
    if "ModuleNotFoundError" in raised.types:
        return f"needs {raised.name}, which is not available,"
    if "SyntaxError" in raised.types and raised.frames:
        file, line, _ = raised.frames[-1]
        return f"needs {file}, whose line {line} does not parse ({raised}),"
    return f"raises {raised.types[0]}" + (f" ({raised.message})" if raised.message else "")
