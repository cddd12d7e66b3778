"""Running a built program on cases, in a new process for each, and any validator on its output."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from grader.provisional.kinds import Observation, Purpose, StoredCase, decode
from grader.provisional.sandbox import Host, Stopped

from .building import Plan
from .command import Ended
from .crashes import case_error, stop_error
from .runs import Output, input_of, output_in
from .stored import StoredProgram
from .validators import Validator
from .working import WorkingFolders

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
        working: WorkingFolders,
        pace: float,
        validators: Sequence[Validator],
        before_blaming: Callable[[], None],
    ) -> None:
        self._host, self._plan, self._folder, self._pace = host, plan, folder, pace
        self._working, self._validators, self._before_blaming = working, validators, before_blaming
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
            # An answer that the model can give is never too long.
            output_mb = max(function.output_mb, 2 * len(case.answer) // 2**20)
            command = self._plan.command(self._folder, seconds, output_mb)
            try:
                ended, output = self._working.run(self._host, command, input_of(case), idle)
            except Stopped as stop:
                self._verify_language()
                self.alive = False
                yield Observation(position, error=stop_error(self._plan, stop))
                return
            idle = ended.idle_seconds
            spare = self._plan.language.spare_seconds * self._host.slowness()
            own = max(0, ended.cpu_seconds - spare)
            if purpose == "grade":
                self.cpu_seconds = max(self.cpu_seconds, own)
            else:
                self.cpu_seconds, seconds = self.cpu_seconds + ended.cpu_seconds, seconds - own
            seen = self._observation(function, position, case, ended, output)
            self.alive = not seen.stopped
            is_right = seen.answer == case.answer and not seen.evidence
            if not (is_right and purpose in ("grade", "search")):
                yield seen
            if not self.alive:
                return

    def close(self) -> None:
        self.alive = False

    def _observation(
        self, program: StoredProgram, position: int, case: StoredCase, ended: Ended, output: Output
    ) -> Observation:
        printed = ended.errors[-_PRINTED_CHARACTERS:]
        if ended.code:
            self._verify_language()
            has_answered = output.words() == output_in(case.answer).words()
            error = case_error(self._plan, ended, has_answered=has_answered)
            return Observation(position, error=error, printed="" if error.frames else printed)
        self._has_run = True
        arguments = program.comparisons[case.comparison].arguments
        rejections = (
            each.rejection(input_of(case).text, decode(case.answer), ended.output, arguments)
            for each in self._validators
        )
        rejection = next((each for each in rejections if each is not None), None)
        return Observation(position, output.encoded(), printed=printed, evidence=rejection)

    def _verify_language(self) -> None:
        if not self._has_run:
            self._before_blaming()
