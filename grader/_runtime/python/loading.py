"""Loading a student's code into workers, without the top-level statements that do not work."""

from collections.abc import Callable, Mapping, Sequence

from grader._model.assignment import Assignment
from grader._model.settings import Limits
from grader._model.submission import PythonCode, Ungradable
from grader._sandbox.connection import Stopped
from grader._sandbox.host import Host
from grader._support.errors import GraderFault
from grader._support.translation import tr

from . import wording
from .replies import Skipped
from .worker import DoesNotCompile, Plan, Statement, Worker

_MAX_LOADS = 25
_PATIENT_TIMEOUTS = 2  # Further demo lines get a tenth of the time.


class Loading:
    """Remembers which statements failed, so that later workers skip them from the start."""

    def __init__(
        self,
        host: Host,
        limits: Limits,
        code: PythonCode,
        graded: Sequence[str] = (),
        forbidden: Sequence[str] = (),
        assignment: Assignment | None = None,
    ) -> None:
        self._code, self._host = code, host
        self._new_worker: Callable[[Host], Worker] = lambda host: Worker(
            host, limits, code, assignment
        )
        self._graded, self._forbidden = graded, forbidden
        self._reasons: dict[Statement, str] = {}
        self._exits: list[Statement] = []
        self._loads_left, self._timeouts = _MAX_LOADS, 0

    def worker(
        self,
        arities: Mapping[str, int | None] = {},
        *,
        analyse: bool = False,
        for_study: bool = False,
        python: tuple[int, int] | None = None,
    ) -> Worker:
        """Load until nothing new fails, as a statement that fails may leave half its effects."""
        while self._loads_left:
            worker = self._new_worker(self._host)
            plan = self._plan()._replace(
                functions=arities, analyse=analyse, python=python, for_study=for_study
            )
            try:
                if self._loads_cleanly(worker, plan):
                    return worker
            except BaseException:
                worker.close()
                raise
            worker.close()
            self._loads_left -= 1
        raise Ungradable("error", wording.cannot_import(len(self._reasons)))

    def worker_without(self, statements: Sequence[Statement]) -> Worker | None:
        plan = self._plan()._replace(skip=[*self._reasons, *statements])
        return self._loaded(self._new_worker(self._host), plan)

    def worker_on(self, host: Host) -> Worker | None:
        return self._loaded(self._new_worker(host), self._plan())

    def _loaded(self, worker: Worker, plan: Plan) -> Worker | None:
        try:
            worker.load(plan, patience=1)
        except (Stopped, DoesNotCompile):
            worker.close()
            return None
        return worker

    def note_on(self, skipped: Skipped) -> str:
        reason = self._reasons.get((skipped.file, skipped.index), tr("was skipped"))
        return f"{self._code.where(skipped.file, skipped.line)} {reason}"

    def _plan(self) -> Plan:
        return Plan(self._graded, [*self._reasons], self._exits, self._forbidden)

    def _loads_cleanly(self, worker: Worker, plan: Plan) -> bool:
        known = len(self._reasons)
        try:
            worker.load(plan, patience=1 if self._timeouts < _PATIENT_TIMEOUTS else 0.1)
        except DoesNotCompile as error:
            raise wording.syntax_error(self._code, error.raised) from None
        except Stopped as stopped:
            if worker.statement is None and stopped.doubtful:
                raise GraderFault(f"before any student code ran, a worker {stopped}") from None
            if worker.statement is None or worker.statement in self._reasons:
                raise Ungradable(
                    stopped.status, tr("on being imported, the file {stopped}", stopped=stopped)
                ) from None
            if stopped.status == "timeout":
                self._timeouts += 1
            self._reasons[worker.statement] = tr(wording.STOPPED_ON_IMPORT[stopped.status])
            if stopped.status == "error":
                self._exits.append(worker.statement)
        for key, raised in worker.failed.items():
            self._reasons[key] = wording.why_skipped(raised, key[0])
            if "SystemExit" in raised.types:
                self._exits.append(key)
        return len(self._reasons) == known and not worker.failed
