"""Running a case in order to learn from it: traced, counted, or with an edit made."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from time import perf_counter, process_time
from types import ModuleType
from typing import Any

from grader.provisional import worker
from grader.provisional.worker import Console, Importer, Run

from .counting import Counter, TooManySteps
from .edits.editor import Editor
from .tracing import MAX_CALLS, Tracer, facts_of, following
from .value_types import Types
from .watching import Watcher

Case = tuple[Any, ...]
_FUNCTION = re.compile(r"\bdef +(\w+)")
# An edit that doubles a list or a number again and again takes few steps, and then very long.
_SWELLING_SECONDS, _STEP_SECONDS, _SWELLING_STEPS = 0.015, 3e-5, 100_000


class _Swelling(BaseException):
    """Not an Exception, so that the student's own `except` does not swallow it."""


class Studies(worker.Studies):
    """Each method wraps a way of running one case, and leaves what it learns in `found`."""

    def __init__(self, importer: Importer, console: Console, for_study: bool) -> None:
        super().__init__(importer, console, for_study)
        self._editor: Editor | None = None
        self._types = Types()
        self._lines: list[set[tuple[str, int]]] = []  # That each trace ran.
        if for_study:
            self._counter, own = Counter(), _FUNCTION.findall("\n".join(importer.sources.values()))
            importer.rewrite = partial(self._counter.with_counts, own=own)

    def wrapped(self, run: Run, module: ModuleType, function: str, study: dict[str, Any]) -> Run:
        self._module = module
        if "trace" in study:
            return lambda *case: self._traced(run, case, study)
        if "count" in study:
            return lambda *case: self._with_counts(run, case, study["count"])
        if "values" in study:
            return lambda *case: self._with_values(run, case, study["values"])
        if "list" in study:
            return lambda *_: self._listed(function)
        if "patch" in study:
            return lambda *_: self._patched(study["patch"])
        edits, self._spent = iter(study["edits"]), 0
        return lambda _, *case: self._edited(run, function, case, next(edits), study)

    def _traced(self, run: Run, case: Case, study: dict[str, Any]) -> str:
        importer, trees = self.importer, self.importer.trees()
        statements = {
            (file, node.lineno): node
            for file, body in trees.items()
            for top in body
            for node in ast.walk(top)
            if isinstance(node, ast.stmt)
        }
        tracer = Tracer(statements, lambda: self.console.screen.total, study["trace"], self._types)
        if study.get("watch"):
            tracer.watch(case[1])
        function, kinds = case[0], [""]

        def noting_the_type(*args: Any) -> Any:
            answer = function(*args)
            kinds.append(type(answer).__name__[:100] if isinstance(answer, Iterator) else "")
            return answer

        case = (function if isinstance(function, type) else noting_the_type, *case[1:])
        try:
            with following(importer.sources, tracer.on_call):
                return run(*case)
        finally:
            self._lines.append(tracer.lines)
            self.found["trace"] = {
                "steps": tracer.steps,
                "facts": [*facts_of(tracer, trees)],
                "calls": tracer.calls,
                "has_more_calls": len(tracer.calls) >= MAX_CALLS,
                "iterator": kinds[-1],
            }

    def _with_values(self, run: Run, case: Case, limit: int) -> str:
        watcher = Watcher(limit)
        try:
            with following(self.importer.sources, lambda frame: watcher.on_event):
                return run(*case)
        finally:
            self.found["values"] = watcher.values

    def _listed(self, function: str) -> str:
        """List the edits of the lines that the first trace ran."""
        self._editor = Editor(self.importer, self._module, self._lines[0], self._types)
        others = {each: each for each in self.importer.graded if each != function}
        self.found["edits"] = [
            (*edit[:3], others.get(getattr(top, "name", ""), ""), file.name)
            for file, top, edit in self._editor.edits
        ]
        return "null"

    def _with_counts(self, run: Run, case: Case, limit: int) -> str:
        self._counter.start(limit)
        try:
            run(*case)  # Which also uses up a lazy answer.
            return "null"
        finally:
            self.found["counts"] = self._counter.report()

    def _edited(self, run: Run, function: str, case: Case, edit: int, study: dict[str, Any]) -> str:
        """The last of a batch tells how many steps they have all cost."""
        assert self._editor
        with suppress(SyntaxError):  # Before the clock starts. It is raised again below.
            self._editor.compile(edit)
        left = steps = study["steps"]
        start, look_at = process_time(), perf_counter() + _SWELLING_SECONDS

        def count(*_: object) -> Any:
            nonlocal left, look_at
            if (left := left - 1) < 0:
                raise TooManySteps
            if not left % 4 and perf_counter() > look_at:
                if process_time() - start > _SWELLING_SECONDS + (steps - left) * _STEP_SECONDS:
                    self._spent += _SWELLING_STEPS
                    raise _Swelling
                look_at = perf_counter() + _SWELLING_SECONDS / 4
            return count

        try:
            with following(self.importer.sources, lambda frame: count):
                return run(self._editor.apply(edit)[function], *case)
        finally:
            self._spent += steps - left
            if edit == study["edits"][-1]:
                self.found["spent"], self._editor.steps = self._spent + self._editor.steps, 0

    def _patched(self, edit: int) -> str:
        assert self._editor
        self.found["patch"] = self._editor.patched(edit)
        self.found["size"] = self._editor.work_in(edit, set().union(*self._lines))
        return "null"
