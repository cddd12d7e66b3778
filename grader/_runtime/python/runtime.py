"""A submission of Python functions, as grading and feedback see it."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from grader._intake.python.preparing import written_anywhere, written_apart
from grader._model.assignment import Assignment
from grader._model.submission import PythonCode, Submission, Ungradable
from grader._model.suite import StoredCase, StoredPython
from grader._model.values.codec import decode
from grader._model.values.objects import parts
from grader._runtime.protocol import Lookup, Runtime
from grader._support.translation import tr

from . import forbidden, wording
from .code import code_of
from .loading import Loading
from .missing import why_missing
from .orders import OTHER_HASH_SEEDS, may_make_sets
from .replies import Analysis
from .sandboxes import launcher_for
from .self_test import self_test
from .worker import Worker

_MAX_NOTES = 12


class PythonRuntime(Runtime):
    def __init__(
        self,
        code: PythonCode,
        assignment: Assignment,
        functions: Sequence[StoredPython],
        python: tuple[int, int] | None = None,
        service: Path | None = None,
    ) -> None:
        """`service` is a plugin's module for its workers: see `Worker.hand_over`."""
        self._service = service
        self._assignment, self.functions, settings = assignment, functions, assignment.settings
        self.code, self.sources, self.flags = code, code.sources, code.flags
        self._arities = {function.name: function.arity for function in functions}
        self._launcher = launcher = launcher_for(assignment, service)
        self.pace, self.counts = launcher.slowness() * settings.limits.time_scale, launcher.counts
        self._loading = Loading(
            launcher, settings.limits, code, [*self._arities], settings.forbidden, assignment
        )
        self._forbids = bool(settings.forbidden)
        self._older = python if python and python < sys.version_info[:2] else None
        self._unused: Worker | None = None

    @classmethod
    def load(
        cls,
        submission: Submission,
        assignment: Assignment,
        functions: Sequence[StoredPython],
        python: tuple[int, int] | None,
    ) -> "PythonRuntime":
        code = code_of(submission, assignment, functions[0], [each.name for each in functions])
        also = {each.setup.module for each in functions if each.setup} - {""}
        return cls(replace(code, also=tuple(sorted(also))), assignment, functions, python)

    @classmethod
    def apart(cls, submission: Submission, functions: Sequence[Any]) -> list[list[Any]]:
        """Where the assignment names no files, a student may still have used several."""
        if functions[0].modules or any(each.setup for each in functions):
            return super().apart(submission, functions)
        groups = written_apart(submission, [function.name for function in functions])
        return [[each for each in functions if each.name in group] for group in groups]

    @classmethod
    def written(cls, submission: Submission, assignment: Assignment, names: Sequence[str]) -> int:
        return len(written_anywhere(submission) & {*names})

    @cached_property
    def _first(self) -> Worker:
        """The worker that says what the code defines."""
        self._unused = self._loading.worker(
            self._arities, analyse=self._forbids, python=self._older
        )
        return self._unused

    def look_up(self, function: StoredPython) -> Lookup:
        loaded, name = self._first.loaded, function.name
        found = loaded.functions[name]
        location = self.code.frame(*found.place) if found.place else None
        if not found.found or found.parameters is not None:
            return why_missing(function, loaded, location, self.origin_of(name))
        return self.what_is_forbidden(name)._replace(location=location)

    def what_is_forbidden(self, name: str) -> Lookup:
        if uses := self._first.analysis.breaches.get(name):
            return Lookup(refusal=forbidden.refusal(self.code, uses))
        return Lookup(flags=forbidden.flags(self.code, self._first.analysis, name))

    def start(self) -> Worker:
        worker, self._unused = self._unused, None
        return worker or self._loading.worker()

    def notes(self) -> list[str]:
        if "_first" not in vars(self):
            return [*self.code.notes]
        loaded = self._first.loaded
        skipped = list(dict.fromkeys(map(self._loading.note_on, loaded.skipped)))
        if len(skipped) > _MAX_NOTES:
            skipped[_MAX_NOTES:] = [
                tr("{count} more top-level lines were skipped", count=len(skipped) - _MAX_NOTES)
            ]
        return [
            *self.code.notes,
            *skipped,
            *wording.notes_on(self.code, loaded, self._older),
            *forbidden.notes(self.code, self._first.analysis),
        ]

    def clock(self) -> float:
        return self._launcher.clock()

    def confinement(self) -> tuple[str, ...]:
        return self_test(self._launcher)

    def close(self) -> None:
        if self._unused:
            self._unused.close()

    # The rest is evidence for feedback.

    def start_for_study(self) -> Worker:
        return self._loading.worker(for_study=True)

    def with_source(self, file: str, source: str, line: int) -> "PythonRuntime":
        """Load the same submission with another text for one file, changed around `line`."""
        code = self.code
        added = source.count("\n") - code.sources[file].count("\n")
        starts = {
            (start + added if start > line else start): n
            for start, n in code.cells.get(file, {}).items()
        }
        cells = code.cells | {file: starts} if starts else code.cells
        code = replace(code, sources=code.sources | {file: source}, cells=cells)
        return PythonRuntime(code, self._assignment, self.functions, service=self._service)

    def in_other_orders(self, case: StoredCase) -> Iterator[Worker]:
        kinds = set(map(type, parts([decode(case.args), decode(case.answer or "null")])))
        if str in kinds and (kinds & {set, frozenset} or may_make_sets(self.sources.values())):
            for seed in () if self.counts else OTHER_HASH_SEEDS:
                if worker := self._loading.worker_on(launcher_for(self._assignment, None, seed)):
                    yield worker

    def without_demos(self) -> tuple[Worker, str] | None:
        demos = self._first.loaded.demos
        worker = demos and self._loading.worker_without([(file, i) for file, i, _ in demos])
        return (worker, self.code.where(demos[0][0], demos[0][2])) if worker else None

    def origin_of(self, name: str) -> str:
        if name in self.code.not_run:
            return tr("{name} is written in {not_run}", name=name, not_run=self.code.not_run[name])
        for wanted in name, "*":
            for skipped in self._first.loaded.skipped:
                if wanted in skipped.names:
                    note = self._loading.note_on(skipped)
                    if wanted == "*":
                        return tr(
                            "{name} may be set by a line that did not run: {note}",
                            name=name,
                            note=note,
                        )
                    return tr(
                        "{name} is set by a line that did not run: {note}", name=name, note=note
                    )
        return ""

    def relied_on(self, function: str) -> str:
        notes = {(s.file, s.line): self._loading.note_on(s) for s in self._first.loaded.skipped}
        for place in self._analysis.relies_on.get(function, ()):
            return notes.get(place) or wording.guarded(self.code.where(*place))
        return ""

    @cached_property
    def _analysis(self) -> Analysis:
        has_guard = any("__main__" in text for text in self.sources.values())
        if not self._forbids and (self._first.loaded.skipped or has_guard):
            with (
                suppress(Ungradable),
                closing(self._loading.worker(self._arities, analyse=True)) as worker,
            ):
                return worker.analysis
        return self._first.analysis
