"""The author's side of a program: asking its model, and its catalogue, starters and handout."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from grader import GraderFault, InputError, Program, Randomised, Submission, Suite, read_submission
from grader.provisional.authoring import Answerer, Authoring, Entry, refuse
from grader.provisional.kinds import (
    Session,
    StoredCase,
    StoredCheck,
    StoredTask,
    Ungradable,
    decode,
    encode,
    handed_out,
    installed,
    language_of,
    source_text,
)
from grader.provisional.support import syntax_of
from grader.translation import local_number, tr

from .declared import case_args, written_names
from .runs import Input, output_in
from .runtime import ProgramRuntime
from .stored import Comparison, StoredProgram, allowed_languages, time_factor

_MODEL = StoredProgram("program", output_mb=100)

_OUTPUTS = ("0", "1", "-1", "YES", "NO")
_COMMENT_MARKS = re.compile(r'(?m)^\s*(?://+|#!.*|#|-- |\* |/\*+|""")|(?:\*/|""")\s*$')


@dataclass(frozen=True)
class ProgramAnswerer(Answerer):
    """The model runs as a student's program does."""

    runs_outside = True

    function: Program

    @property
    def parameters(self) -> tuple[str, ...]:
        return ("input",)

    def verify(self) -> None:
        assignment, model = self.assignment, self.function.model
        if not isinstance(model, str | Path) or not (assignment.folder / model).is_file():
            refuse(assignment, "", f'{model!r:.60} is no file; name the model, like "solution.py"')
        if handed_out(assignment):
            refuse(assignment, "", "a Program gets no given code; put code in its starter")
        _ = self._writes
        for check in self.function.checks:
            if getattr(check, "family", None):
                problem = "steps are counted only in functions and classes; remove family"
                refuse(assignment, "", problem)
            if isinstance(check, Randomised):
                problem = "a Program cannot have a check of chance; use a Function"
                refuse(assignment, f"{self.function.name}.{check.name}", problem)

    def encoded_args(self, key: str, given: Any, converted: set[type] | None = None) -> str:
        try:
            return encode(case_args(self.assignment, given))
        except ValueError as problem:
            refuse(self.assignment, key, str(problem))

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
        if missing := [name for name in self._writes if name not in output_in(seen.answer).parts()]:
            raise InputError(
                f"{model}: it did not write {missing[0]}, on {self.call(args)} for {key}; "
                "mend the model, or take that name out of writes"
            )
        return seen.answer or '""'

    def call(self, args: str) -> str:
        text, arguments, files = Input(*decode(args))
        parts = {"the arguments": arguments, "the files": files}
        others = (f" and {name} {part!r:.200}" for name, part in parts.items() if part)
        return f"the input {text!r:.200}{''.join(others)}"

    def outside_seconds(self) -> float:
        return self._session.cpu_seconds

    def close(self) -> None:
        if "_runtime" in vars(self):
            self._runtime.close()

    def described(self, checks: Sequence[StoredCheck]) -> StoredTask:
        declared, folder = self.function, self.assignment.folder
        tolerance = declared.tolerance or None
        comparison = Comparison(declared.ignore_case, declared.exact, True, tolerance, tolerance)
        starters = (path for path in sorted(folder.glob("starter.*")) if language_of(path.name))
        outline: StoredProgram = self.outline()
        return replace(
            outline,
            comparisons=(comparison,),
            writes=self._writes,
            model=Path(declared.model).as_posix(),
            starters={path.suffix: source_text(path.read_bytes()) or "" for path in starters},
        )

    @cached_property
    def _writes(self) -> tuple[str, ...]:
        try:
            return written_names(self.assignment, self.function.writes)
        except ValueError as problem:
            refuse(self.assignment, "", str(problem))

    @cached_property
    def _session(self) -> Session:
        return self._runtime.start()

    @cached_property
    def _runtime(self) -> ProgramRuntime:
        model = read_submission(self.assignment.folder / self.function.model)
        program = replace(_MODEL, writes=self._writes)
        return ProgramRuntime(model, self.assignment, program, trusted=True)


class ProgramAuthoring(Authoring):
    hint_form = "a comment"

    def entry(self, path: Path, names: Collection[str]) -> Entry | None:
        return _entry(path, names) if language_of(path.name) else None

    def model(self, function: StoredProgram, names: Collection[str]) -> Entry:
        return _entry(self.assignment.folder / function.model, names)

    def submission(self, entry: Entry) -> Submission:
        own = {entry.path.name: entry.source.encode()}
        named = read_submission(entry.path).files if entry.path.is_file() else {}
        return Submission(entry.name, named | own, main=entry.path.name)

    def constants(self, function: StoredProgram) -> dict[str, str]:
        return {f"print {output}": f"print({output!r})\n" for output in _OUTPUTS}

    def starters(self, suite: Suite) -> dict[str, str]:
        return program_of(suite).starters

    def usual_statement(self, suite: Suite) -> str:
        return tr("Write a program that reads standard input.")

    def limits(self, suite: Suite) -> list[str]:
        settings, function = self.assignment.settings, program_of(suite)
        limits = settings.limits
        seconds = sorted(
            {(c.seconds or limits.seconds) * limits.time_scale for c in function.checks}
        )
        lines = [
            "",
            tr("## Limits"),
            "",
            tr("| language | seconds for each run | memory |"),
            "| --- | --- | --- |",
        ]
        for language in allowed_languages(settings):
            factor = time_factor(language, settings, function.paces)
            times = " / ".join(local_number(f"{each * factor:g}") for each in seconds)
            lines.append(
                f"| {language.title} | {times} | {local_number(f'{limits.memory_mb:,}')} MB |"
            )
        scaling = tr("A slower computer gets more time in proportion, and no computer gets less.")
        return [*lines, "", scaling]

    def plugins(self, kind: str) -> list[str]:
        return [*super().plugins(kind), __package__, *installed().providers("grader_languages")]


def program_of(suite: Suite) -> StoredProgram:
    (program,) = suite.stored.functions
    assert isinstance(program, StoredProgram)
    return program


def _entry(path: Path, names: Collection[str]) -> Entry:
    source = source_text(path.read_bytes()) or ""
    return Entry(path, leading_comment(path.name, source), tuple(names), source)


def leading_comment(file: str, source: str) -> str:
    """Read a known mistake's hint: a docstring, a block comment, or comments on adjacent lines."""
    text, end = "", 0
    for token in syntax_of(file).tokens(source):
        is_next = not text or source.count("\n", end, token.start()) == 1
        if token.lastgroup not in ("comment", "docstring") or not is_next:
            break
        text, end = f"{text}\n{token[0]}", token.end()
    return " ".join(_COMMENT_MARKS.sub("", text).split())
