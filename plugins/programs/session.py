"""Running a built program on cases, in a new process for each."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from grader.provisional.kinds import CaseError, Observation, Purpose, StoredCase, decode, encode
from grader.provisional.sandbox import Host, Stopped
from grader.provisional.support import slowness
from grader.translation import tr

from .building import Plan
from .command import Ended, run
from .crashes import case_error
from .stored import StoredProgram, as_bytes, as_text
from .validators import Validator

OPENS_NO_AUTHORS_FILE = True
_PRINTED_CHARACTERS = 1_000


class ProgramSession:
    """In grading, `seconds` is for each run, and `cpu_seconds` is that of the slowest.

    For any other purpose, both are for all the runs together.
    """

    def __init__(
        self,
        host: Host,
        plan: Plan,
        folder: Path,
        pace: float,
        validators: Sequence[Validator],
        before_blaming: Callable[[], None],
    ) -> None:
        self._host, self._plan, self._folder, self._pace = host, plan, folder, pace
        self._validators, self._before_blaming = validators, before_blaming
        self.alive, self.cpu_seconds, self._has_run = True, 0.0, False

    def run(
        self,
        function: StoredProgram,
        cases: Sequence[StoredCase],
        seconds: float,
        purpose: Purpose,
    ) -> Iterator[Observation]:
        seconds, idle, self.cpu_seconds = seconds * self._pace, 0.0, 0.0
        for position, case in enumerate(cases):
            (given,) = decode(case.args)
            # An answer that the model can give is never too long.
            output_mb = max(function.output_mb, 2 * len(case.answer) // 2**20)
            command = self._plan.command(self._folder, seconds, output_mb)
            try:
                ended = run(self._host, command, as_bytes(given), idle)
            except Stopped as stop:
                self._verify_language()
                self.alive = False
                yield Observation(position, error=self._stopped(stop))
                return
            idle = ended.idle_seconds
            own = max(0, ended.cpu_seconds - self._plan.language.spare_seconds * slowness())
            if purpose == "grade":
                self.cpu_seconds = max(self.cpu_seconds, own)
            else:
                self.cpu_seconds, seconds = self.cpu_seconds + ended.cpu_seconds, seconds - own
            seen = self._observation(function, position, case, ended)
            self.alive = not seen.stopped
            is_right = seen.answer == case.answer and not seen.evidence
            if not (is_right and purpose in ("grade", "search")):
                yield seen
            if not self.alive:
                return

    def close(self) -> None:
        self.alive = False

    def _stopped(self, stop: Stopped) -> CaseError:
        is_memory = stop.status == "memory"  # The meter's own figure includes the language's share.
        reason = (
            tr("used more than {memory_mb} MB of memory", memory_mb=self._plan.memory_mb)
            if is_memory
            else str(stop)
        )
        return CaseError(stop.status, reason, doubtful=stop.doubtful)

    def _observation(
        self, program: StoredProgram, position: int, case: StoredCase, ended: Ended
    ) -> Observation:
        printed = ended.errors[-_PRINTED_CHARACTERS:]
        if ended.code:
            self._verify_language()
            error = case_error(self._plan, ended, decode(case.answer) if case.answer else "")
            return Observation(position, error=error, printed="" if error.frames else printed)
        self._has_run = True
        arguments = program.comparisons[case.comparison].arguments
        rejections = (
            each.rejection(decode(case.args)[0], decode(case.answer), ended.output, arguments)
            for each in self._validators
        )
        rejection = next((each for each in rejections if each is not None), None)
        answer = encode(as_text(ended.output))
        return Observation(position, answer, printed=printed, evidence=rejection)

    def _verify_language(self) -> None:
        if not self._has_run:
            self._before_blaming()
