"""Running a built program on cases, in a new process for each, and any validator on its output."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from grader import GraderFault
from grader.provisional.kinds import CaseError, Observation, Purpose, StoredCase, decode
from grader.provisional.sandbox import Host, Stopped
from grader.provisional.support import printable, slowness
from grader.translation import tr

from .building import DoesNotCompile, Plan, build_trusted, installed_language, plan_for
from .command import Ended, run
from .crashes import case_error
from .folders import Workspace
from .runs import Output, input_of, output_in
from .stored import ProgramCode, StoredProgram
from .working import WorkingFolders

OPENS_NO_AUTHORS_FILE = True
_PRINTED_CHARACTERS = 1_000

SECONDS, MEMORY_MB, OUTPUT_MB = 60, 2048, 64
_ACCEPTS, _REJECTS = 42, 43
_MESSAGE_BYTES = 600


class Rejection(NamedTuple):
    """A validator's words on an output that it refuses. Either may be empty."""

    for_student: str
    for_staff: str


class Validator:
    """It reads what a student printed, so it is confined too, apart from the student's program."""

    def __init__(self, space: Workspace, code: ProgramCode) -> None:
        self._space, self._code = space, code

    def rejection(
        self, given: str, answer: str, output: bytes, arguments: Sequence[str]
    ) -> Rejection | None:
        """Raises GraderFault unless it clearly accepts or rejects."""
        (plan, folder), name = self._built, f"the validator {self._code.main}"
        with self._space.scratch({"input": given, "answer": answer, "feedback/.made": ""}) as own:
            feedback = own / "feedback"
            command = plan.command(folder, SECONDS * slowness(), OUTPUT_MB)
            paths = str(own / "input"), str(own / "answer"), f"{feedback}/"
            command = command._replace(
                arguments=(*command.arguments, *paths, *arguments), writes=own
            )
            try:
                ended = run(self._space.host, command, output)
            except Stopped as stopped:
                raise GraderFault(f"{name} {stopped}") from None
            if ended.code not in (_ACCEPTS, _REJECTS):
                last = "".join(ended.errors.strip().splitlines()[-1:])[:200]
                raise GraderFault(
                    f"{name} ended with the code {ended.code}, not 42 or 43 {last}".strip()
                )
            if any(feedback.glob("score*.txt")):
                raise GraderFault(f"{name} gives scores of its own, which is not supported")
            if ended.code == _ACCEPTS:
                return None
            return Rejection(
                _text(feedback / "teammessage.txt"), _text(feedback / "judgemessage.txt")
            )

    @cached_property
    def _built(self) -> tuple[Plan, Path]:
        plan = plan_for(self._code, installed_language(self._code), MEMORY_MB)
        try:
            return plan, build_trusted(self._space, plan)
        except DoesNotCompile as error:
            raise GraderFault(
                f"the validator {self._code.main} does not compile: {error}"
            ) from None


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
                yield Observation(position, error=self._stopped(stop))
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

    def _stopped(self, stop: Stopped) -> CaseError:
        is_memory = stop.status == "memory"  # The meter's own figure includes the language's share.
        reason = (
            tr("used more than {memory_mb} MB of memory", memory_mb=self._plan.memory_mb)
            if is_memory
            else str(stop)
        )
        return CaseError(stop.status, reason, doubtful=stop.doubtful)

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


def _text(file: Path) -> str:
    with suppress(OSError), file.open("rb") as stream:
        return printable(stream.read(_MESSAGE_BYTES).decode(errors="replace")).strip()
    return ""
