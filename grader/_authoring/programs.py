"""Turning an author's input into a stored case, where the model is a program."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from grader._intake.programs import language_of, source_text
from grader._intake.reading import read_submission
from grader._model.assignment import Assignment
from grader._model.program import PROGRAM, Comparison, StoredProgram, as_saved_text
from grader._model.submission import Ungradable
from grader._model.suite import StoredCase, StoredFunction
from grader._model.values.codec import decode, encode
from grader._runtime.programs.runtime import ProgramRuntime
from grader._runtime.protocol import Session
from grader._support.errors import GraderFault, InputError

from .answering import Answerer
from .declarations import Declared, Program
from .validation import refuse

_MODEL = StoredFunction(PROGRAM, kind="program", program=StoredProgram(output_mb=100))


def answerer_for(assignment: Assignment, declared: Declared) -> Answerer:
    if isinstance(declared, Program):
        return ProgramAnswerer(assignment, declared)
    return Answerer(assignment, declared)


@dataclass(frozen=True)
class ProgramAnswerer(Answerer):
    """The model runs as a student's program does."""

    function: Program

    def encoded_args(self, key: str, given: Any, converted: set[type] | None = None) -> str:
        if isinstance(given, Path):
            try:
                content = (self.assignment.folder / given).read_bytes()
            except OSError as error:
                refuse(self.assignment, key, f"the input {given} cannot be read ({error.strerror})")
            given = as_saved_text(content)
        if not isinstance(given, str):
            refuse(self.assignment, key, f"the input {given!r:.80} must be text, or a file's Path")
        if re.search("[\ud800-\udc7f\udd00-\udfff]", given):
            refuse(self.assignment, key, f"the input {given!r:.80} cannot be written as UTF-8")
        return encode([given + "\n" * (given[-1:] not in "\n")])

    def answer(self, key: str, args: str) -> str:
        model = self.assignment.folder / self.function.model
        seconds = self.seconds_for(key, args)
        try:
            (seen,) = self._session.run(_MODEL, [StoredCase(args, "")], seconds, "probe")
        except (Ungradable, GraderFault) as error:
            raise InputError(f"{model} cannot be run: {error}") from None
        if seen.error:
            line = "".join(f", line {frame.line}" for frame in seen.error.frames[-1:])
            raise InputError(
                f"{model}{line}: it {seen.error.reason}, on {self.call(args)} for {key}; "
                "mend the model, or leave that input out"
            )
        return seen.answer or '""'

    def call(self, args: str) -> str:
        return f"the input {decode(args)[0]!r:.200}"

    def outside_seconds(self) -> float:
        return self._session.cpu_seconds

    def close(self) -> None:
        if "_runtime" in vars(self):
            self._runtime.close()

    def described(self) -> StoredFunction:
        declared, folder = self.function, self.assignment.folder
        tolerance = declared.tolerance or None
        comparison = Comparison(declared.ignore_case, declared.exact, True, tolerance, tolerance)
        starters = (path for path in sorted(folder.glob("starter.*")) if language_of(path.name))
        program = StoredProgram(
            (comparison,),
            model=Path(declared.model).as_posix(),
            starters={path.suffix: source_text(path.read_bytes()) or "" for path in starters},
        )
        judge = declared.judge.__name__ if declared.judge else None
        return StoredFunction(
            PROGRAM, self.parameters, judge=judge, kind="program", program=program
        )

    @cached_property
    def _session(self) -> Session:
        return self._runtime.start()

    @cached_property
    def _runtime(self) -> ProgramRuntime:
        model = read_submission(self.assignment.folder / self.function.model)
        return ProgramRuntime(model, self.assignment, _MODEL, trusted=True)
