"""Asking a package's validator about an output."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from grader import GraderFault
from grader.provisional.sandbox import Stopped
from grader.provisional.support import printable, slowness

from .building import DoesNotCompile, Plan, build_trusted, installed_language, plan_for
from .command import run
from .folders import Workspace
from .stored import ProgramCode

OPENS_NO_AUTHORS_FILE = True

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


def _text(file: Path) -> str:
    with suppress(OSError), file.open("rb") as stream:
        return printable(stream.read(_MESSAGE_BYTES).decode(errors="replace")).strip()
    return ""
